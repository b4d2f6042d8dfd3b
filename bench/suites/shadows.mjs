const footlight = { name: 'Footlight', file: 'footlight.jsx' }

export default [
  {
    name: '16',
    params: { count: 16, moving: true },
    contenders: [
      footlight,
      { name: 'PlayCanvas', file: 'playcanvas.js' },
      { name: 'PlayCanvas, every frame', file: 'playcanvas.js', params: { realtime: true }, frames: 10, warmUp: 3 },
      { name: 'three', file: 'three.js', frames: 4, warmUp: 2 },
    ],
    checks: [
      { metric: 'frame', over: 'three', floor: 0.5 },
      { metric: 'frame', over: 'PlayCanvas', target: 0.7 },
      { metric: 'frame', over: 'PlayCanvas, every frame' },
    ],
  },
  {
    name: 'still',
    params: { count: 40, moving: false },
    contenders: [footlight, { ...footlight, name: 'no shadows', params: { shadow: false } }],
    // Any shadow that was drawn again would add draw calls.
    checks: [
      { metric: 'drawCalls', over: 'no shadows', floor: 1 },
      { metric: 'frame', over: 'no shadows' },
    ],
  },
]
