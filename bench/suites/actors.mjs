const copies = (name, count) => ({ name, file: 'copies.jsx', params: { count }, frames: 12, warmUp: 6 })

export default [
  {
    name: '10000',
    params: { count: 10_000 },
    // Fewer frames would time the JIT compiler and not the loop.
    frames: 40,
    warmUp: 60,
    contenders: [
      { name: 'Footlight', file: 'footlight.jsx' },
      { name: 'InstancedMesh', file: 'by-hand.js' },
      { name: 'drei Instances', file: 'drei.jsx' },
      { name: '<mesh>', file: 'meshes.jsx', frames: 8, warmUp: 4 },
    ],
    checks: [
      { metric: 'js', over: 'drei Instances', floor: 1 },
      { metric: 'js', over: 'InstancedMesh', target: 2 },
      { metric: 'js', over: '<mesh>' },
      { metric: 'drawCalls', floor: 64 },
    ],
  },
  {
    name: 'scaling',
    contenders: [copies('10,000', 10_000), copies('100,000', 100_000)],
    checks: ['js', 'frame', 'memory'].map((metric) => ({ metric, of: '100,000', over: '10,000', floor: 12 })),
  },
]
