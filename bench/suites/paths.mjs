// The floor is 5 times the speed of the peer, and the target 15.
// A frame is the same 100 searches between seeded pairs of nodes. Each contender first checks its answers.
export default [
  { name: 'maze', params: { corridor: 4, oneWay: 0 } },
  { name: 'maze with one-way doors', params: { corridor: 4, oneWay: 0.5 } },
].map((scene) => ({
  ...scene,
  node: true,
  frames: 5,
  warmUp: 2,
  contenders: [
    { name: 'Footlight', file: 'footlight.js' },
    { name: 'ngraph.path', file: 'ngraph.js' },
  ],
  checks: [{ metric: 'js', over: 'ngraph.path', floor: 0.2, target: 0.0666 }],
}))
