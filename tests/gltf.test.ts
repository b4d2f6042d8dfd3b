import { join as joinPath } from 'node:path'
import { AnimationMixer, CompressedTexture, RGBA_BPTC_Format, RGBA_S3TC_DXT1_Format, Vector2 } from 'three'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { decoderUrl } from '../src/assets/gltf/decoder-url.js'
import { decodeKtx2 } from '../src/assets/ktx2.js'
import { textureBytes } from '../src/memory/sizes.js'
import { corpus, expectedModels, readModelData, readModelFile, withCorpus } from './corpus.js'
import { compressed, edited, meshesOf, split, trianglesOf } from './gltf-files.js'

let noise
beforeEach(() => void (noise = [vi.spyOn(console, 'warn'), vi.spyOn(console, 'error')]))
afterEach(() => {
  const calls = noise.flatMap((spy) => spy.mock.calls)
  vi.restoreAllMocks()
  expect(calls).toEqual([])
})

/** The furthest that a triangle of `a` is from its match in `b`, in any of the attributes. Encoders reorder and turn them. */
function gapBetween(a, b, names) {
  const corners = ({ scene }) => {
    const sets = names.map((name) => trianglesOf(scene, name))
    return sets[0].map((_, t) => [0, 1, 2].map((corner) => sets.flatMap((set) => set[t][corner].toArray())))
  }
  const [ours, theirs] = [corners(a), corners(b)]
  expect(ours.length).toBe(theirs.length)
  const gap = (s, t, turn) => {
    let most = 0
    for (let c = 0; c < 3; c++)
      for (let i = 0; i < s[c].length; i++) most = Math.max(most, Math.abs(s[c][i] - t[(c + turn) % 3][i]))
    return most
  }
  return Math.max(
    ...ours.map((s) => Math.min(...theirs.map((t) => Math.min(gap(s, t, 0), gap(s, t, 1), gap(s, t, 2))))),
  )
}

test.each([
  ['draco', 0.004],
  ['meshopt', 0],
])('%s gives the triangles of the plain file', async (name, tolerance) => {
  const [model, plain] = await Promise.all([name, 'plain'].map((each) => readModelData(compressed(`${each}.glb`))))
  expect(gapBetween(model, plain, ['position', 'normal', 'uv'])).toBeLessThanOrEqual(tolerance)
})

test('meshes that share a Draco stream share its geometry', async () => {
  const { scene } = await readModelData(
    edited('draco', (json) => {
      json.meshes.push(structuredClone(json.meshes[0]))
      json.scenes[0].nodes.push(json.nodes.push({ mesh: 1 }) - 1)
    }),
  )
  const [first, second] = meshesOf(scene)
  expect(first.geometry).toBe(second.geometry)
})

describe('KTX2', () => {
  const decode = (bytes) => decodeKtx2(new Uint8Array(bytes).buffer, null)

  test.each(['etc1s', 'uastc'])('with no GPU, a texture in %s has its size', async (name) => {
    const { scene, warnings } = await readModelData(compressed(`${name}.glb`))
    const { image, userData } = meshesOf(scene)[0].material.map
    expect([image.width, image.height, userData.hasAlpha, warnings]).toEqual([64, 64, false, []])
    expect((await decode(compressed(`odd-${name}.ktx2`))).userData.hasAlpha).toBe(true)
  })

  test.each([
    [20, 1e6, /1000000 by 64 pixels/],
    [36, 6, /not one flat image/],
    [40, 30, /byte 40 it claims 30 mipmaps/],
    [88, 1e6, /cut short at byte \d+ of 100\d{4}/],
    [96, 4e9, /byte 96 it claims 4000000000 bytes/],
  ])('a header with a false word at byte %i is refused', async (at, value, message) => {
    const file = compressed('paint.ktx2')
    file.writeUInt32LE(value, at)
    await expect(decode(file)).rejects.toThrow(message)
  })

  test('a flipped texture reads its top row at a V of 1', async () => {
    const texture = await decodeKtx2(new Uint8Array(compressed('paint.ktx2')).buffer, null, true)
    texture.updateMatrix()
    expect(new Vector2(0.25, 1).applyMatrix3(texture.matrix).toArray()).toEqual([0.25, 0])
  })

  test('a compressed texture counts the levels that it has', () => {
    const levels = (count) => Array.from({ length: count }, () => ({}))
    expect(textureBytes(new CompressedTexture(levels(2), 16, 8, RGBA_BPTC_Format))).toBe(128 + 32)
    expect(textureBytes(new CompressedTexture(levels(5), 16, 8, RGBA_S3TC_DXT1_Format))).toBe(64 + 16 + 3 * 8)
  })
})

test("decoders that an older Vite's cache left behind are found in three", () => {
  const inThree = 'http://localhost/node_modules/three/examples/jsm/libs/basis/a.wasm'
  expect(decoderUrl('http://localhost/node_modules/.vite/libs/basis/a.wasm')).toBe(inThree)
  for (const url of [inThree, '/libs/assets/a-x1.wasm']) expect(decoderUrl(url)).toBe(url)
})

describe('the files that a .gltf names', () => {
  const { json, bin } = split(compressed('plain.glb'))
  const png = compressed('paint.png')
  const gltf = (buffer, ...images) =>
    JSON.stringify({
      ...json,
      buffers: [{ uri: buffer, byteLength: bin.length }],
      images: images.map((uri) => ({ uri })),
      textures: images.map((_, source) => ({ source })),
      materials: [
        { pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, emissiveTexture: { index: images.length - 1 } },
      ],
    })
  const inline = (bytes) => `data:application/octet-stream;base64,${bytes.toString('base64')}`
  const expectWhole = ({ scene, warnings }) =>
    expect([trianglesOf(scene).length, meshesOf(scene)[0].material.map.image.width, warnings]).toEqual([288, 64, []])

  test.each([
    ['parts/knot', 'parts/knot'],
    ['parts\\knot', 'parts/knot'],
    ['parts%5Cknot', 'parts/knot'],
    ['C:\\Users\\Ann\\knot', 'knot'],
    ['file:///C:/art/knot', 'knot'],
    ['KNOT', 'knot'],
    ['old%20n%C5%93ud', 'old nœud'],
    ['100% knot #2', '100% knot #2'],
    ['a%20b', 'a%20b'],
    ['/elsewhere/knot', 'elsewhere/knot'],
    ['https://example.invalid/far/away/knot', 'far/away/knot'],
  ])('%s finds %s', async (written, real) => {
    expectWhole(
      await readModelData(gltf(`${written}.bin`, `${written}.png`), { [`${real}.bin`]: bin, [`${real}.png`]: png }),
    )
  })

  test.each([
    ['UTF-8', (text) => text],
    ['UTF-8 with a BOM', (text) => `\ufeff\r\n${text}`],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('data: URIs are read, in %s', async (_, save) => {
    expectWhole(await readModelData(save(gltf(inline(bin), inline(png)))))
  })

  test.each([
    ['gone.png', /"gone.png" is left out: it was not found/],
    ['notes.png', /"notes.png" is left out: it is not an image/],
  ])('%s warns once, and the model draws', async (uri, message) => {
    const { scene, warnings } = await readModelData(gltf(inline(bin), uri, uri), { 'notes.png': 'Some notes.' })
    expect([meshesOf(scene)[0].material.map, warnings]).toEqual([null, [expect.stringMatching(message)]])
  })

  test('a missing buffer is an error', async () => {
    await expect(readModelData(gltf('gone.bin', 'a.png'))).rejects.toThrow(
      /buffers\[0] .*"gone.bin".* beside the model/,
    )
  })
})

describe('what three would trip on', () => {
  const read = (edit) => readModelData(edited('plain', edit))

  test('names are unique, and a clip moves a copy of a node that has none', async () => {
    const { scene, clips } = await read((json) => {
      json.meshes[0].primitives.push(json.meshes[0].primitives[0])
      json.nodes = [{ name: 'a', mesh: 0 }, { name: 'a', mesh: 0 }, { name: 'a_1' }, { mesh: 0 }, {}]
      json.scenes[0].nodes = [0, 1, 2, 3, 4]
      const { bufferView } = json.accessors[json.meshes[0].primitives[0].attributes.POSITION]
      const input = json.accessors.push({ componentType: 5126, type: 'SCALAR', count: 1 }) - 1
      const output = json.accessors.push({ componentType: 5126, type: 'VEC3', count: 1, bufferView }) - 1
      json.animations = [
        { channels: [{ sampler: 0, target: { node: 4, path: 'translation' } }], samplers: [{ input, output }] },
      ]
    })
    const names = scene.children.flatMap((node) => [node, ...node.children]).map(({ name }) => name)
    expect([new Set(names).size, scene.children[0].name, scene.children[2].name]).toEqual([11, 'a', 'a_1'])
    const copy = scene.clone()
    const mixer = new AnimationMixer(copy)
    mixer.clipAction(clips[0]).play()
    mixer.update(0)
    expect(copy.children[4].position.length()).toBeGreaterThan(1)
  })

  test('positions with no bounds, a file with no scene, and a texture with no image are drawn', async () => {
    const { scene } = await read((json) => {
      for (const accessor of json.accessors) delete accessor.min
      delete json.scenes
      delete json.textures[0].source
    })
    expect(meshesOf(scene).map(({ geometry }) => geometry.boundingSphere)).toEqual([null])
  })

  const skin = (json, joints) => {
    const zeros = (componentType) => json.accessors.push({ componentType, type: 'VEC4', count: 175 }) - 1
    Object.assign(json.meshes[0].primitives[0].attributes, { JOINTS_0: zeros(5121), WEIGHTS_0: zeros(5126) })
    json.nodes = [{ mesh: 0, skin: 0 }, { mesh: 0 }, {}]
    Object.assign(json, { scenes: [{ nodes: [0, 1, 2] }], skins: [{ joints }] })
  }

  test('a mesh may be used with a skin and without, but not with a joint that its skin lacks', async () => {
    const { scene } = await read((json) => skin(json, [2]))
    expect(meshesOf(scene).map(({ type }) => type)).toEqual(['SkinnedMesh', 'Mesh'])
    await expect(read((json) => skin(json, []))).rejects.toThrow(/names joint 0 at vertex 0, and its skin has 0/)
  })

  test('a specular-glossiness material keeps its colours', async () => {
    const { scene } = await read((json) => {
      const gloss = { diffuseTexture: { index: 0 }, diffuseFactor: [1, 0, 0, 1], glossinessFactor: 0.25 }
      json.extensionsRequired = json.extensionsUsed = ['KHR_materials_pbrSpecularGlossiness']
      json.materials = [{ extensions: { KHR_materials_pbrSpecularGlossiness: gloss } }]
    })
    const { color, map, metalness, roughness } = meshesOf(scene)[0].material
    expect([color.getHex(), map.image.width, metalness, roughness]).toEqual([0xff0000, 64, 0, 0.75])
  })
})

withCorpus('real glTF files', () => {
  const read = (path) => readModelFile(joinPath(corpus, path))

  test.each(expectedModels().filter(([path]) => /\.gl(b|tf)$/.test(path)))(
    '%s has its skin and clips',
    async (path, entry) => {
      const { scene, clips } = await read(path)
      const names = scene.getObjectsByProperty('isObject3D', true).map(({ name }) => name)
      const skinned = meshesOf(scene).some((mesh) => mesh.isSkinnedMesh)
      expect([skinned, clips.length, new Set(names).size]).toEqual([entry.skinned, entry.clips, names.length])
    },
  )

  test('a skinned figure in Draco has the triangles and weights of the plain one', async () => {
    const models = await Promise.all(
      ['-draco/RiggedFigure.gltf', '.glb'].map((end) => read(`gltf/khronos/RiggedFigure${end}`)),
    )
    expect(gapBetween(...models, ['position', 'skinIndex', 'skinWeight'])).toBeLessThan(0.01)
  })
})

test("the extensions of materials and nodes reach three's plugins", async () => {
  const { scene } = await readModelData(
    edited('plain', (json) => {
      json.materials[0].extensions = { KHR_materials_clearcoat: { clearcoatFactor: 0.5 } }
      const TRANSLATION = json.meshes[0].primitives[0].attributes.POSITION
      json.nodes.find(({ mesh }) => mesh === 0).extensions = {
        EXT_mesh_gpu_instancing: { attributes: { TRANSLATION } },
      }
    }),
  )
  expect(meshesOf(scene)[0]).toMatchObject({ isInstancedMesh: true, material: { clearcoat: 0.5 } })
})
