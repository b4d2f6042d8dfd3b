import fc from 'fast-check'
import { readFileSync } from 'node:fs'
import { join as joinPath } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { corpus, readModelData, withCorpus } from './corpus.js'
import { compressed, edited, join, meshesOf, split } from './gltf-files.js'

const primitive = (json) => json.meshes[0].primitives[0]
const positions = (json) => json.accessors[primitive(json).attributes.POSITION]
const meshopt = (json) => json.bufferViews.find((view) => view.extensions)
const startOf = (json, { bufferView, byteOffset = 0 }) => (json.bufferViews[bufferView].byteOffset ?? 0) + byteOffset
const dracoStart = (json) => startOf(json, primitive(json).extensions.KHR_draco_mesh_compression)
const chain = (count) => Array.from({ length: count }, (_, i) => ({ children: i + 1 < count ? [i + 1] : [] }))

test.each([
  ['plain', /accessors\[\d] claims 2000000000 items, which end at byte/, (json) => (positions(json).count = 2e9)],
  ['plain', /accessors\[\d]\.count should be a whole number, and is -1/, (json) => (positions(json).count = -1)],
  [
    'plain',
    /accessors\[\d] has 175 items, and meshes\[0].primitives\[0] needs 9/,
    (json) => (positions(json).count = 9),
  ],
  [
    'plain',
    /accessors\[4] claims 8000000000 bytes/,
    (json) => json.accessors.push({ componentType: 5126, type: 'SCALAR', count: 2e9 }),
  ],
  ['plain', /bufferViews\[1] ends at byte \d{10} of buffers\[0]/, (json) => (json.bufferViews[1].byteLength = 4e9)],
  ['plain', /primitives\[0].indices names accessors\[9], and there are 4/, (json) => (primitive(json).indices = 9)],
  ['plain', /baseColorTexture.index names textures\[0], and there are 0/, (json) => delete json.textures],
  [
    'plain',
    /accessors\[\d] names vertex 999 in item 0, and there are 175/,
    (json, bin) => bin.writeUInt16LE(999, startOf(json, json.accessors[primitive(json).indices])),
  ],
  ['plain', /accessors\[\d] has NaN in item 0/, (json, bin) => bin.writeFloatLE(NaN, startOf(json, positions(json)))],
  ['plain', /nodes\[0] is its own ancestor/, (json) => (json.nodes = [{ children: [1] }, { children: [0] }])],
  [
    'plain',
    /nodes\[0] is a child of both nodes\[1] and nodes\[2]/,
    (json) => json.nodes.push({ children: [0] }, { children: [0] }),
  ],
  ['plain', /nodes\[512] is over 512 levels deep/, (json) => (json.nodes = chain(20_000))],
  [
    'plain',
    /nodes\[0].scale should be 3 numbers, and is \[1, null, 1]/,
    (json) => (json.nodes[0].scale = [1, null, 1]),
  ],
  [
    'plain',
    /glTF 1.0, .* export it as glTF 2.0/,
    (json) => Object.assign(json, { asset: { version: '1.0' }, nodes: {} }),
  ],
  [
    'plain',
    /requires the extension "ACME_fur".* Export it without/,
    (json) => (json.extensionsRequired = ['ACME_fur']),
  ],
  [
    'meshopt',
    /bufferViews\[\d] claims that \d+ bytes of meshopt hold \d{10}/,
    (json) => (meshopt(json).extensions.EXT_meshopt_compression.count = 9e8),
  ],
  [
    'meshopt',
    /bufferViews\[\d] has 4000000000 bytes, and its meshopt data claims/,
    (json) => (meshopt(json).byteLength = 4e9),
  ],
  [
    'meshopt',
    /bufferViews\[\d] does not decode as \d+ items/,
    (json) => (meshopt(json).extensions.EXT_meshopt_compression.byteLength -= 40),
  ],
  ['draco', /accessors\[\d] claims \d{11} bytes/, (json) => (positions(json).count = 2e9)],
  [
    'draco',
    /accessors\[\d] claims 864 items, and the Draco data of meshes\[0].primitives\[0] claims \d{9}/,
    (json, bin) => bin.set([1, 255, 255, 255, 127], dracoStart(json) + 12),
  ],
  [
    'draco',
    /bufferViews\[\d] of meshes\[0].primitives\[0] is not Draco/,
    (json, bin) => bin.write('x', dracoStart(json)),
  ],
  [
    'draco',
    /does not decode: it has no attribute 9/,
    (json) => (primitive(json).extensions.KHR_draco_mesh_compression.attributes.NORMAL = 9),
  ],
])('a %s file that lies is refused with %s', async (name, message, edit) => {
  await expect(readModelData(edited(name, edit))).rejects.toThrow(message)
})

test.each([
  [4, 1, /glTF 1.0, .* gltf-pipeline/],
  [8, 1e6, /cut short at byte \d+ of 1000000/],
  [12, 4e9, /the chunk at byte 12 claims 4000000000 bytes/],
  [16, 0, /the chunk at byte 12 is not JSON/],
  [28, 0x7d7d7d7d, /JSON is wrong at byte 28/],
])('a GLB with a false word at byte %i gives its offset', async (at, value, message) => {
  const file = compressed('plain.glb')
  file.writeUInt32LE(value, at)
  await expect(readModelData(file)).rejects.toThrow(message)
})

test.each([
  ['{\r\n "asset": {}\r\n "nodes": []\r\n}', /line 3, column 2: comma expected/],
  ['{\n\t"scene": NaN }', /line 2, column 11: invalid symbol/],
  ['{\n"nodes": [1,\n', /line 3, column 1: it is cut short/],
  ['{ "name": "game" }', /not glTF/],
])('the text %j gets %s', async (text, message) => {
  await expect(readModelData(text)).rejects.toThrow(message)
})

/** A damaged file either loads as something that can be measured and posed, or gets an error with a place and a fix. */
async function expectClean(file) {
  const model = await readModelData(file).catch((error) => {
    expect(error.name).toBe('Error')
    expect(error.message).toMatch(
      /(byte \d|line \d|\w\[\d+]|^\w+ (should|names)|asset|it is|it has|it requires|JOINTS_0).*\. [A-Z]/s,
    )
    expect(error.message).not.toMatch(/validator/)
  })
  for (const mesh of model ? meshesOf(model.scene) : [])
    (mesh.isSkinnedMesh ? mesh : mesh.geometry).computeBoundingBox()
}

const fieldsOf = (value) =>
  typeof value === 'object' && value ? Object.keys(value).flatMap((key) => [[value, key], ...fieldsOf(value[key])]) : []

async function damage(file, numRuns) {
  const noise = [vi.spyOn(console, 'warn'), vi.spyOn(console, 'error')]
  onTestFinished(() => void vi.restoreAllMocks())
  const place = fc.noBias(fc.nat(file.length - 1))
  const cut = place.map((end) => file.subarray(0, end))
  const scrambled = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 }).map((changes) => {
    const copy = Buffer.from(file)
    for (const [at, byte] of changes) copy[at] = byte
    return copy
  })
  const values = fc.constantFrom(undefined, null, -1, 0, 1, 3, 0.5, 4e9, 'x', [], {})
  const rewritten = fc.tuple(fc.noBias(fc.nat()), values).map(([pick, value]) => {
    const parts = split(file)
    const fields = fieldsOf(parts.json)
    const [owner, key] = fields[pick % fields.length]
    owner[key] = value
    return join(parts)
  })
  await fc.assert(fc.asyncProperty(fc.oneof(cut, scrambled, rewritten, rewritten), expectClean), {
    seed: 6,
    numRuns,
    endOnFailure: true,
  })
  expect(noise.flatMap((spy) => spy.mock.calls)).toEqual([])
}

test.each([
  ['plain', 150],
  ['meshopt', 100],
  ['etc1s', 50],
  ['draco', 25],
])('a %s file that is cut or changed gets only clean errors', (name, runs) => damage(compressed(`${name}.glb`), runs))

withCorpus('real GLB files', () => {
  test.each(['RiggedSimple', 'AnimatedMorphCube'])('%s, cut or changed, gets only clean errors', (name) =>
    damage(readFileSync(joinPath(corpus, `gltf/khronos/${name}.glb`)), 100),
  )
})
