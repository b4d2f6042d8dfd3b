export default [
  {
    name: '100000',
    params: { count: 100_000 },
    contenders: [
      { name: 'Footlight', file: 'footlight.jsx', frames: 20 },
      { name: 'Babylon', file: 'babylon.js', frames: 6, warmUp: 3 },
      { name: 'three.quarks', file: 'quarks.js', frames: 5, warmUp: 2 },
    ],
    checks: [
      { metric: 'js', over: 'three.quarks', floor: 0.1 },
      { metric: 'js', over: 'Babylon', target: 1 },
      { metric: 'frame', over: 'Babylon', floor: 1, target: 1 / 3 },
    ],
  },
]
