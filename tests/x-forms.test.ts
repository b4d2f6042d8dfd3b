import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { corpus, readModelData, withCorpus } from './corpus.js'
import { meshesOf, trianglesOf } from './x-measure.js'
import { faceList, floats, FORMS, HEADER, ints, object, ref, triangle, writeX } from './x-writer.js'

const number = fc.integer({ min: -4000, max: 4000 }).map((value) => value / 1024)
const numbers = (length) => fc.array(number, { minLength: length, maxLength: length })
const corners = fc.uniqueArray(fc.nat(5), { minLength: 3, maxLength: 3 })
/** Any affine matrix, so most are sheared and half are mirrored. */
const matrix = numbers(12).map((m) => [0, 3, 6, 9].flatMap((i) => [...m.slice(i, i + 3), i === 9 ? 1 : 0]))
const models = fc.record({
  points: fc.array(numbers(3), { minLength: 6, maxLength: 6 }),
  faces: fc.array(corners, { minLength: 1, maxLength: 8 }),
  uvs: numbers(12),
  outer: matrix,
  inner: matrix,
})

function toObjects({ points, faces, uvs, outer, inner }, ...more) {
  const mesh = object('Mesh', 'shape', ints(6), floats(points), faceList(faces), [
    object('MeshTextureCoords', '', ints(6), floats(uvs)),
    object('Custom', 'data', 'text { with a brace', ints(1, 2), object('Mesh', '', floats(1))),
    object('MeshMaterialList', '', ints(1, 1, 0), ref('red')),
    ...more,
  ])
  const frame = (name, values, child) =>
    object('Frame', name, object('FrameTransformMatrix', '', floats(values)), child)
  return [
    frame('outer', outer, frame('inner', inner, mesh)),
    object('Material', 'red', floats(1, 0, 0, 1, 20, 1, 1, 1, 0, 0, 0)),
  ]
}

/** As DirectX does it: a row vector times the matrix. */
const transform = ([x, y, z], m) => [0, 1, 2].map((i) => x * m[i] + y * m[4 + i] + z * m[8 + i] + m[12 + i])

test('a model reads the same in every form and float size, and lands where DirectX would put it', async () => {
  const property = fc.asyncProperty(models, async (model) => {
    for (const [form, bits] of FORMS.flatMap((each) => [
      [each, 32],
      [each, 64],
    ])) {
      const { scene, warnings } = await readModelData(writeX(toObjects(model), form, bits))
      const triangles = trianglesOf(scene)
      expect([warnings, triangles.length]).toEqual([[], model.faces.length])
      expect(triangles[0].mesh.material.color.getHex()).toBe(0xff0000)
      const errors = triangles.flatMap(({ mesh, vertices, points }, face) =>
        // Clockwise in DirectX's world is anticlockwise in ours, whatever mirrored it on the way.
        [0, 2, 1].flatMap((corner, i) => {
          const source = model.faces[face][corner]
          const [x, y, z] = transform(transform(model.points[source], model.inner), model.outer)
          const { uv } = mesh.geometry.attributes
          const found = [...points[i], uv.getX(vertices[i]), uv.getY(vertices[i])]
          return [x, y, -z, model.uvs[source * 2], model.uvs[source * 2 + 1]].map((value, j) =>
            Math.abs(value - found[j]),
          )
        }),
      )
      expect(Math.max(...errors)).toBeLessThan(2e-3)
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 25 })
})

const [sample] = fc.sample(models, { seed: 2, numRuns: 1 })
const keys = (type, ...values) =>
  object(
    'AnimationKey',
    '',
    ints(type, 2),
    [0, 99].flatMap((tick) => [ints(tick, values.length), floats(values)]),
  )
const everything = [
  ...toObjects(
    {
      ...sample,
      faces: [
        [0, 1, 2, 3, 4],
        [1, 2, 5],
      ],
    },
    object(
      'MeshNormals',
      '',
      ints(2),
      floats(0, 1, 0, 1, 0, 0),
      faceList([
        [0, 0, 1, 1, 0],
        [1, 1, 0],
      ]),
    ),
    object('MeshVertexColors', '', ints(1, 2), floats(1, 0, 0, 1)),
    object('DeclData', '', ints(1, 15, 0, 5, 1, 6, 1, 2, 3, 4, 5, 6)),
    object('SkinWeights', '', 'outer', ints(2, 0, 1), floats(0.5, 1, sample.inner)),
  ),
  object('AnimTicksPerSecond', '', ints(30)),
  object('AnimationSet', 'wave', object('Animation', '', ref('outer'), keys(0, 1, 0, 0, 0), keys(4, ...sample.outer))),
]

const damage = fc.record({
  edits: fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(255, ...Buffer.from('{}"09-.e#\0')))), {
    maxLength: 3,
  }),
  cut: fc.option(fc.nat(), { freq: 2 }),
})

async function expectOnlyCleanErrors(file, numRuns) {
  const property = fc.asyncProperty(fc.noBias(damage), async ({ edits, cut }) => {
    const bytes = Buffer.from(file.subarray(0, cut === null ? undefined : 4 + (cut % (file.length - 4))))
    for (const [at, byte] of edits) bytes[4 + (at % (file.length - 4))] = byte
    const model = await readModelData(bytes).catch((error) => {
      expect(error.constructor).toBe(Error)
      expect(error.message).toMatch(/^at (line|byte) \d+\P{Cc}+\. [A-Z]\P{Cc}+$/u)
    })
    if (!model) return
    const arrays = model.clips.flatMap(({ tracks }) => tracks.flatMap(({ times, values }) => [times, values]))
    model.scene.traverse((node) => arrays.push(node.matrixWorld.elements))
    for (const { geometry } of meshesOf(model.scene)) {
      arrays.push(...Object.values(geometry.attributes).map(({ array }) => array))
      expect(geometry.index.array.every((index) => index < geometry.attributes.position.count)).toBe(true)
    }
    expect(arrays.every((array) => array.every(Number.isFinite))).toBe(true)
  })
  await fc.assert(property, { seed: 3, numRuns, endOnFailure: true })
}

test.each(FORMS)('a truncated or mutated %s file gives a finite model or a clean error', async (form) => {
  expect((await readModelData(writeX(everything, form))).warnings).toEqual([])
  await expectOnlyCleanErrors(writeX(everything, form), 250)
})

withCorpus('damaged real files', () => {
  const paths = ['assimp/test_cube_binary.x', 'assimp/test_cube_compressed.x', 'assimp/kwxport_test_cubewithvcolors.x']
  test.each(paths)('%s gives only clean errors', (path) =>
    expectOnlyCleanErrors(readFileSync(join(corpus, 'x', path)), 40),
  )
})

describe('a bad file is refused with its place', () => {
  const patched = (form, change) => {
    const bytes = writeX([object('Mesh', '', ints(3), floats(0, 0, 0, 0, 1, 0, 1, 0, 0), faceList([[0, 1, 2]]))], form)
    change(bytes)
    return bytes
  }
  const chain = (count, link) =>
    HEADER + Array.from({ length: count }, (_, i) => `Frame f${i} { ${link(`{ f${i + 1} }`)} }\n`).join('')
  const longKeys = `Animation a { { f } AnimationKey { 2; 1000; ${'0;3;0,0,0;;'.repeat(1000)} } }`

  test.each([
    ['at byte 0, the header is not like', 'xof 0303cmp 0032'],
    ['at line 2, the file ends with no mesh', HEADER],
    ['at line 3, 4000000000 vertices are promised', `${HEADER}Mesh {\n4000000000; 0;0;0;; }`],
    ['at line 3, a count of faces was expected, not -1', `${HEADER}Mesh { 0;\r-1; }`],
    ['at line 4, a number was expected, not "1.2.3"', `${HEADER}Mesh {\r\n1;\r\n1.2.3;0;0;; }`],
    ['at line 3, a face uses number 7 of 1 vertices', `${HEADER}Mesh { 1; 0;0;0;;\n1; 3;0,0,7;; }`],
    ['at line 3, the Mesh from line 2 holds more values', HEADER + triangle('\n3;0,1,2;;')],
    ['at line 4, the file ends inside the Frame from line 2', `${HEADER}Frame a {\n${triangle()}\n`],
    ['at line 2, a string starts that never ends', `${HEADER}Note { "a;\n}`],
    ['at line 2, "?[31m" is not followed by', `${HEADER}\u009b[31m`],
    ['at line 2, objects are nested more than 512 deep', HEADER + 'Frame {'.repeat(100_000)],
    ['frames are nested more than 512 deep', chain(5000, (next) => next)],
    ['at line 2, the scene grows past 250000', chain(60, (next) => next + next)],
    ['at line 2, the frame "a" contains itself', `${HEADER}Frame a { { b } }\nFrame b { { a } }`],
    ['references repeat more than', `${HEADER}${longKeys} AnimationSet { ${'{a}'.repeat(2000)} }`],
    ['at byte 30, 4294967295 vertices are promised', patched('bin', (bytes) => bytes.writeInt32LE(-1, 30))],
    ['at byte 34, 4294967295 numbers are promised', patched('bin', (bytes) => bytes.writeInt32LE(-1, 36))],
    ['at byte 16, 4294967295 bytes are promised', patched('bin', (bytes) => bytes.writeInt32LE(-1, 18))],
    ['at byte 16, 4294967295 unpacked bytes are promised', patched('bzip', (bytes) => bytes.writeInt32LE(-1, 16))],
    ['at byte 20, a compressed block of', patched('tzip', (bytes) => bytes.writeUInt16LE(60_000, 20))],
    ['at byte 20, a compressed block does not unpack', patched('tzip', (bytes) => [bytes[16]--, bytes[20]--])],
    ['at line 3 (once unpacked), 99 vertices', writeX([object('Mesh', '', ints(99))], 'tzip')],
  ])('%s', async (message, file) => {
    await expect(readModelData(file)).rejects.toThrow(message)
  })
})

test('a string may hold escaped quotes, or end in a backslash', async () => {
  const notes = String.raw`Note { "a \"big\" {ship"; "C:\art\"; "D:\" }`
  expect(trianglesOf((await readModelData(HEADER + notes + triangle())).scene)).toHaveLength(1)
})

test('patches and compressed clips are not left out in silence', async () => {
  const { warnings } = await readModelData(
    `${HEADER}PatchMesh { 0; 0; }\nCompressedAnimationSet walk { 0; }${triangle()}`,
  )
  expect(warnings).toEqual([
    expect.stringContaining('at line 2, a PatchMesh is left out'),
    expect.stringContaining('at line 3, a CompressedAnimationSet is left out'),
  ])
})
