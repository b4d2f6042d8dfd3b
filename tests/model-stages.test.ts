import { expect, test } from 'vitest'
import { readModel } from '../src/assets/read-model.js'
import { decodeText } from '../src/formats/decode-text.js'
import { finish } from '../src/formats/steps.js'
import { toUtf8 } from '../src/formats/x/encoding.js'

const SIDE = 80
const points = Array.from({ length: (SIDE + 1) ** 2 }, (_, i) => [i % (SIDE + 1), 0, Math.floor(i / (SIDE + 1))])
const quads = Array.from({ length: SIDE ** 2 }, (_, i) => {
  const at = i + Math.floor(i / SIDE)
  return [at, at + SIDE + 1, at + SIDE + 2, at + 1]
})

const GRIDS = {
  obj: `${points.map((point) => `v ${point.join(' ')}\n`).join('')}${quads.map((quad) => `f ${quad.map((i) => i + 1).join(' ')}\n`).join('')}`,
  x: `xof 0303txt 0032\nMesh {${points.length};${points.map((point) => `${point.join(';')};`).join()};${quads.length};${quads.map((quad) => `4;${quad.join()};`).join()};}`,
}

test.each(['obj', 'x'])('one large mesh of an .%s file is built in many stages, and is whole', async (format) => {
  const stages = []
  const pace = async (stage) => (stages.push(stage), stage())
  const source = { url: `/grid.${format}`, pace, warn() {} }
  const { scene } = await readModel(new TextEncoder().encode(GRIDS[format]).buffer, source)
  // The stages of one piece of work are one function, and the last piece is the mesh.
  expect(stages.filter((stage) => stage === stages.at(-1)).length).toBeGreaterThan(6)
  const { index, attributes } = scene.getObjectByProperty('isMesh', true).geometry
  expect([index.count, new Set(index.array).size]).toEqual([6 * quads.length, points.length])
  const places = Array.from(points, (_, i) =>
    [attributes.position.getX(i), Math.abs(attributes.position.getZ(i))].join(),
  )
  expect(new Set(places)).toEqual(new Set(points.map(([x, , z]) => [x, z].join())))
  expect(new Set(Array.from(points, (_, i) => attributes.normal.getY(i)))).toEqual(new Set([1]))
})

test('a long text in Shift-JIS is decoded in steps that may end inside a character', () => {
  const bytes = Uint8Array.from({ length: 400_001 }, (_, i) => (i === 0 ? 0x20 : i % 2 ? 0x82 : 0xa0))
  expect([...toUtf8(bytes)].length).toBeGreaterThan(8)
  expect(decodeText(finish(toUtf8(bytes))) === ` ${'あ'.repeat(200_000)}`).toBe(true)
})
