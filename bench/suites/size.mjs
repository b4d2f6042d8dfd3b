// What a page fetches before it can draw a box under a light.
export default [
  {
    name: 'lit box',
    download: true,
    mostRounds: 1,
    contenders: [
      { name: 'Footlight', file: 'footlight.jsx' },
      { name: 'r3f', file: 'r3f.jsx' },
    ],
    checks: [{ metric: 'download', minus: 'r3f', target: 35 }],
  },
]
