// A frame reads 100,000 elements: as one file, or as 20 files of 5,000. If reading is linear the two take the same time.
export default ['xml', 'settings'].map((format) => ({
  name: `read 100,000 as ${format}`,
  params: { format, count: 100_000 },
  node: true,
  frames: 2,
  warmUp: 1,
  contenders: [
    { name: 'Footlight', file: 'footlight.js', params: { files: 1 } },
    { name: 'in 20 files', file: 'footlight.js', params: { files: 20 } },
  ],
  checks: [{ metric: 'js', over: 'in 20 files', floor: 2, target: 1.25 }],
}))
