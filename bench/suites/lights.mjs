const footlight = { name: 'Footlight', file: 'footlight.jsx' }
const worlds = ['tall', 'wide', 'level-wide']

export default [
  ...[8, 64, 256].map((count) => ({
    name: `${count}`,
    params: { count },
    contenders: [
      footlight,
      { name: 'PlayCanvas', file: 'playcanvas.js' },
      { name: 'Babylon', file: 'babylon.js' },
      { name: 'three', file: 'three.js', frames: count > 8 ? 3 : 20, warmUp: 1 },
    ],
    checks: [
      { metric: 'frame', over: 'PlayCanvas', ...(count > 8 && { floor: 1, target: 0.7 }) },
      { metric: 'frame', over: 'Babylon' },
      { metric: 'frame', over: 'three' },
    ],
  })),
  {
    name: 'worlds',
    params: { count: 256 },
    contenders: ['flat', ...worlds].map((world) => ({ ...footlight, name: world, params: { world } })),
    checks: worlds.map((world) => ({ metric: 'frame', of: world, over: 'flat' })),
  },
]
