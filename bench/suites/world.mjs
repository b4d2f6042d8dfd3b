import { worldFiles } from '../contenders/world/scene.js'

/** Frames to cross one level: 40 m at 15 m/s, which is twice a sprint. */
const CROSSING = 160

const FOOTLIGHT = { name: 'Footlight', file: 'footlight.jsx' }

const WALK = {
  files: () => worldFiles(false),
  journey: true,
  // One walk is 16,000 samples.
  mostRounds: 1,
  warmUp: 8 * CROSSING,
  frames: 100 * CROSSING,
  contenders: [FOOTLIGHT, { name: 'by hand', file: 'by-hand.js' }],
}

const WORST_FRAME = [
  { metric: 'hitch', target: 1 },
  { metric: 'hitch', of: 'by hand' },
  { metric: 'worst', over: 'by hand' },
]

export default [
  {
    ...WALK,
    name: '100 levels',
    // In megabytes. The levels remember where their 1,000 crates came to rest, and the JIT compiler keeps its code.
    checks: [...WORST_FRAME, { metric: 'growth', target: 2 }],
  },
  {
    // As a player has it. V8 collects more often in a page that is sometimes idle.
    ...WALK,
    name: 'real time',
    paced: true,
    checks: [...WORST_FRAME, { metric: 'late' }, { metric: 'late', of: 'by hand' }],
  },
  {
    // The hardest case: each actor has a tag, so none is packed as scenery.
    ...WALK,
    name: 'no scenery',
    files: () => worldFiles(true),
    frames: 25 * CROSSING,
    contenders: [FOOTLIGHT],
    checks: [{ metric: 'hitch', target: 1 }],
  },
]
