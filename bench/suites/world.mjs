import { worldFiles } from '../contenders/world/scene.js'

/** Frames to cross one level: 40 m at 15 m/s, which is twice a sprint. */
const CROSSING = 160

export default [
  {
    name: '100 levels',
    files: () => worldFiles(false),
    journey: true,
    // One walk is 16,000 samples.
    mostRounds: 1,
    warmUp: 8 * CROSSING,
    frames: 100 * CROSSING,
    contenders: [
      { name: 'Footlight', file: 'footlight.jsx' },
      { name: 'by hand', file: 'by-hand.js' },
    ],
    checks: [
      { metric: 'hitch', target: 1 },
      { metric: 'hitch', of: 'by hand' },
      { metric: 'worst', over: 'by hand' },
      // In megabytes. The levels remember where their 1,000 crates came to rest, and the JIT compiler keeps its code.
      { metric: 'growth', target: 2 },
    ],
  },
  {
    // The hardest case: each actor has a tag, so none is packed as scenery.
    name: 'no scenery',
    files: () => worldFiles(true),
    journey: true,
    mostRounds: 1,
    warmUp: 8 * CROSSING,
    frames: 25 * CROSSING,
    contenders: [{ name: 'Footlight', file: 'footlight.jsx' }],
    checks: [{ metric: 'hitch', target: 1 }],
  },
]
