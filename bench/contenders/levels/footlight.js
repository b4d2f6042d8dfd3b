import { readLevel } from '../../../src/level/read-level.js'

const element = (i) =>
  `  <Actor name="crate-${i}" shape="box" position="${i % 317} 0.5 ${i % 211}" rotation="0 ${i % 360} 0" body="box" material.color="#8a8175"/>`

const entry = (i) =>
  `{actor}+=Models\\crate.x |\r\n{actorpos}+=${i % 317}, 0.5, ${i % 211} |\r\n{actorrot}+=0, ${i % 360}, 0 |\r\n{actorshader}+=specular.fxo |`

export default function setUp({ format, count, files }) {
  const lines = Array.from({ length: count / files }, (_, i) => (format === 'xml' ? element : entry)(i)).join('\r\n')
  const bytes = new TextEncoder().encode(format === 'xml' ? `<level>\r\n${lines}\r\n</level>` : lines)
  return {
    frame() {
      // All are kept, as one file's nodes are.
      const readings = Array.from({ length: files }, () => readLevel(bytes, { file: 'level' }))
      const read = readings.reduce((sum, { tree, problems }) => sum + tree.nodes.length - problems.length, 0)
      if (read !== count) throw new Error(`${read} of ${count} elements were read.`)
    },
  }
}
