// Every contender reads a million triangles in a frame, as one file or as many, so linear growth is a ratio of 1.
export default ['text', 'binary'].map((form) => ({
  name: form,
  node: true,
  params: { form },
  frames: 3,
  warmUp: 1,
  inTurns: true,
  contenders: [
    { name: 'Footlight', file: 'footlight.js', params: { triangles: 1_000_000, files: 1 } },
    { name: '10 of 100,000', file: 'footlight.js', params: { triangles: 100_000, files: 10 } },
    { name: '100 of 10,000', file: 'footlight.js', params: { triangles: 10_000, files: 100 } },
  ],
  checks: ['10 of 100,000', '100 of 10,000'].map((over) => ({ metric: 'js', over, floor: 2, target: 1.25 })),
}))
