import { readFileSync } from 'node:fs'
import { join as joinPath } from 'node:path'
import { AnimationMixer } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { expectValid, footlight, scratch } from './cli.js'
import { corpus, readModelData, withCorpus } from './corpus.js'
import { join, split } from './gltf-files.js'

afterEach(() => void vi.restoreAllMocks())

const TYPES = { Uint8Array: 5121, Uint16Array: 5123, Float32Array: 5126 }
const floats = (...values) => Float32Array.from(values)

/** A skinned figure of three parts with a clip, after `edit(json, add)`. */
function figure(edit = () => {}) {
  const json = { asset: { version: '2.0' }, accessors: [], bufferViews: [] }
  let bin = Buffer.alloc(0)
  const view = (array, more) => {
    const place = { buffer: 0, byteOffset: bin.length, byteLength: array.byteLength, ...more }
    bin = Buffer.concat([bin, Buffer.from(array.buffer), Buffer.alloc(-array.byteLength & 3)])
    return json.bufferViews.push(place) - 1
  }
  const accessor = (type, count, more) => json.accessors.push({ type, count, componentType: 5126, ...more }) - 1
  const add = (type, array, more) =>
    accessor(type, array.length / (type === 'MAT4' ? 16 : Number(type[3]) || 1), {
      componentType: TYPES[array.constructor.name],
      bufferView: view(array),
      ...more,
    })
  const shape = {
    POSITION: add('VEC3', floats(0, 0, 0, 1, 0, 0, 0, 2, 0), { min: [0, 0, 0], max: [1, 2, 0] }),
    NORMAL: add('VEC3', floats(0, 0, 1, 0, 0, 1, 0, 0, 1)),
  }
  const attributes = {
    ...shape,
    JOINTS_0: add('VEC4', Uint8Array.of(0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0)),
    WEIGHTS_0: add('VEC4', floats(0.5, 0.5, 0, 0, 1, 0, 0, 0, 0.25, 0.75, 0, 0)),
  }
  const indices = add('SCALAR', Uint16Array.of(0, 1, 2))
  const moved = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1]
  const input = add('SCALAR', floats(0, 2))
  Object.assign(json, {
    scenes: [{ name: 'stage', nodes: [0, 1, 3] }],
    nodes: [
      { name: 'the body', mesh: 0, skin: 0 },
      { name: 'hip', translation: [1, 2, 3], children: [2] },
      { name: 'knee', rotation: [0, 0.6, 0, 0.8], scale: [1, 2, 1] },
      { name: 'hat', mesh: 1, matrix: moved(4) },
    ],
    meshes: [
      { name: 'skin', primitives: [0, 1].map((material) => ({ attributes, indices, material })) },
      { primitives: [{ attributes: shape, material: 0 }] },
    ],
    materials: [
      { name: 'red', pbrMetallicRoughness: { baseColorFactor: [1, 0.1, 0, 0.5], metallicFactor: 0.2 } },
      { emissiveFactor: [0, 0.5, 0], doubleSided: true, alphaMode: 'BLEND' },
    ],
    skins: [{ joints: [2, 1], inverseBindMatrices: add('MAT4', floats(...moved(1), ...moved(2))) }],
    animations: [
      {
        samplers: [
          { input, output: add('VEC3', floats(0, 0, 0, 1, 1, 1)) },
          { input, output: add('VEC4', floats(0, 0, 0, 1, 0, 1, 0, 0)), interpolation: 'STEP' },
        ],
        channels: [
          { sampler: 0, target: { node: 1, path: 'translation' } },
          { sampler: 1, target: { node: 2, path: 'rotation' } },
          { sampler: 0, target: { node: 3, path: 'scale' } },
        ],
      },
    ],
  })
  edit(json, { add, accessor, view })
  return join({ json: { ...json, buffers: [{ byteLength: bin.length }] }, bin })
}

/** All that a model holds, with a number for each thing that may be shared in place of its identity. */
function describeModel(scene, clips) {
  const seen = new Map()
  const identity = (thing) => seen.get(thing) ?? seen.set(thing, seen.size).get(thing)
  // Weights that already sum to 1 are not divided by their sum, which could change their last bit.
  const near = (name, value) => (name === 'skinWeight' ? Math.round(value * 997) : value)
  const numbersOf = (name, attribute) => {
    const { count, itemSize, normalized, array } = attribute
    const at = (_, i) => near(name, attribute.getComponent(Math.floor(i / itemSize), i % itemSize))
    const values = Array.from({ length: count * itemSize }, at).join()
    return [name, array.constructor.name, itemSize, normalized, identity(attribute.data ?? attribute), values]
  }
  const objects = scene.getObjectsByProperty('isObject3D', true).map((object) => {
    const { type, name, userData, position, quaternion, scale, matrixWorld, geometry, material, skeleton } = object
    const { index, attributes = {}, boundingBox, boundingSphere } = geometry ?? {}
    return {
      node: [type, name, userData, object.parent?.name, [...position, ...quaternion, ...scale], matrixWorld],
      shared: [geometry, material, skeleton].map(identity),
      arrays: Object.entries({ ...attributes, ...(index && { index }) }).map((entry) => numbersOf(...entry)),
      bounds: [boundingBox, boundingSphere],
      material: material && { ...material, uuid: undefined },
      skin: skeleton && [skeleton.bones.map((bone) => bone.name), skeleton.boneInverses, object.bindMatrix],
    }
  })
  const keysOf = (track) => [track.name, track.ValueTypeName, track.getInterpolation(), track.times, track.values]
  return { objects, clips: clips.map(({ name, duration, tracks }) => [name, duration, tracks.map(keysOf)]) }
}

/** Gives the model as it is read, and whether three's loader was called for it. */
async function read(glb) {
  const parse = vi.spyOn(GLTFLoader.prototype, 'parse')
  const { scene, clips } = await readModelData(glb)
  const byThree = parse.mock.calls.length > 0
  parse.mockRestore()
  return { model: describeModel(scene, clips), byThree }
}

async function readWithThreeAlone(glb) {
  const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, '')
  return describeModel(scene, animations)
}

/** The same file with extras on its scene, which sends it through three's loader and changes nothing else. */
function withExtras(glb) {
  const { json, bin } = split(glb)
  json.scenes[json.scene ?? 0].extras = {}
  return join({ json, bin })
}

const hat = (json) => json.meshes[1].primitives[0]
const setHat = (json, attributes) => (hat(json).attributes = { ...hat(json).attributes, ...attributes })
const sparse = (view, values) => ({
  count: 1,
  indices: { bufferView: view(Uint8Array.of(1)), componentType: 5121 },
  values: { bufferView: view(values) },
})

describe("a bare file is built without three's loader, into what that would make", () => {
  test.each(
    Object.entries({
      'as it is': () => {},
      'with no material': (json) => delete hat(json).material,
      'with no normals': (json) => (hat(json).attributes = { POSITION: 0 }),
      'with a cut-out': (json) => (json.materials[0].alphaMode = 'MASK'),
      'with no inverse bind matrices': (json) => delete json.skins[0].inverseBindMatrices,
      'with a mesh on a joint': (json) => json.meshes.push({ primitives: [hat(json)] }) && (json.nodes[2].mesh = 2),
      'with a mesh whose node has no name': (json) => delete json.nodes[3].name,
      'with names that are shared': (json) => [...json.nodes, json.meshes[0]].forEach((part) => (part.name = 'a.b')),
      'with colours and tangents': (json, { add }) =>
        setHat(json, {
          COLOR_0: add('VEC4', new Uint8Array(12).fill(51), { normalized: true }),
          TANGENT: add('VEC4', new Float32Array(12).fill(1)),
        }),
      'with weights that do not sum to 1': (json, { add }) =>
        (json.meshes[0].primitives[0].attributes.WEIGHTS_0 = add('VEC4', floats(2, 6, 0, 0, ...Array(8).fill(0)))),
      'with interleaved attributes': (json, { accessor, view }) => {
        const bufferView = view(Float32Array.from(Array(15).keys()), { byteStride: 20 })
        setHat(json, {
          NORMAL: accessor('VEC3', 3, { bufferView }),
          TEXCOORD_0: accessor('VEC2', 3, { bufferView, byteOffset: 12 }),
        })
      },
      'with sparse accessors': (json, { accessor, view }) =>
        setHat(json, {
          NORMAL: accessor('VEC3', 3, { bufferView: 1, sparse: sparse(view, floats(1, 0, 0)) }),
          TEXCOORD_0: accessor('VEC2', 3, { sparse: sparse(view, floats(3, 4)) }),
        }),
    }),
  )('%s', async (_, edit) => {
    const glb = figure(edit)
    const model = await readWithThreeAlone(glb)
    expect(await read(glb)).toEqual({ model, byThree: false })
    expect(await read(withExtras(glb))).toEqual({ model, byThree: true })
  })

  test('with a sparse accessor over an interleaved one', async () => {
    const { scene } = await readModelData(
      figure((json, { accessor, view }) => {
        const bufferView = view(Float32Array.from(Array(12).keys()), { byteStride: 16 })
        setHat(json, {
          TEXCOORD_0: accessor('VEC2', 3, { bufferView, byteOffset: 8, sparse: sparse(view, floats(-1, -2)) }),
        })
      }),
    )
    expect([...scene.getObjectByName('hat').geometry.attributes.uv.array]).toEqual([2, 3, -1, -2, 10, 11])
  })
})

test('an attribute that begins late in a stride, and so runs into the next, has all its items', async () => {
  const glb = figure((json, { accessor, view }) => {
    const bufferView = view(Float32Array.from(Array(13).keys()), { byteStride: 16 })
    setHat(json, { POSITION: accessor('VEC3', 3, { bufferView, byteOffset: 8, min: [2, 3, 4], max: [10, 11, 12] }) })
  })
  for (const file of [glb, withExtras(glb)]) {
    const { position } = (await readModelData(file)).scene.getObjectByName('hat').geometry.attributes
    const items = [0, 1, 2].flatMap((i) => [position.getX(i), position.getY(i), position.getZ(i)])
    expect(items).toEqual([2, 3, 4, 6, 7, 8, 10, 11, 12])
  }
})

test.each([
  ['a camera', { camera: 0 }],
  ['a light', { extensions: { KHR_lights_punctual: { light: 0 } } }],
])('in a copy of the model, a clip moves a node with no name that has a mesh and %s', async (_, more) => {
  const { scene, clips } = await readModelData(
    figure((json) => {
      json.cameras = [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }]
      json.extensions = { KHR_lights_punctual: { lights: [{ type: 'point' }] } }
      json.nodes[3] = { mesh: 1, ...more }
    }),
  )
  const copy = scene.clone()
  const mixer = new AnimationMixer(copy)
  mixer.clipAction(clips[0]).play()
  mixer.update(1)
  expect(copy.children[2].scale.x).toBe(0.5)
})

test.each(
  Object.entries({
    extras: (json) => (json.nodes[1].extras = { health: 3 }),
    'an unlit material': (json) => (json.materials[0].extensions = { KHR_materials_unlit: {} }),
    'a camera': (json) => (json.cameras = [{ type: 'perspective', perspective: { yfov: 1 } }]),
    lines: (json) => (hat(json).mode = 1),
    'a morph': (json) => (hat(json).targets = [{ POSITION: 0 }]),
    'an attribute of its own': (json) => setHat(json, { _HEAT: 0 }),
    'a mesh in two places': (json) => (json.nodes[1].mesh = 1),
    'a node outside its scene': (json) => json.scenes[0].nodes.pop(),
    'a child that is in its scene too': (json) => (json.scenes[0].nodes = [0, 1, 2]),
    'a spline': (json, { add }) =>
      Object.assign(json.animations[0].samplers[0], {
        interpolation: 'CUBICSPLINE',
        output: add('VEC3', new Float32Array(18)),
      }),
    'packed keys': (json, { add }) =>
      (json.animations[0].samplers[1].output = add('VEC4', new Uint8Array(8), { normalized: true })),
  }),
)("a file with %s is left to three's loader", async (_, edit) => {
  expect((await read(figure(edit))).byThree).toBe(true)
})

test.each([
  [
    'an index past its vertices',
    (json, { add }) => (hat(json).indices = add('SCALAR', Uint8Array.of(0, 1, 3))),
    /names vertex 3/,
  ],
  ['a joint past its skin', (json) => json.skins[0].joints.pop(), /names joint 1 at vertex 0/],
  [
    'a key that is no number',
    (json, { add }) => (json.animations[0].samplers[0].input = add('SCALAR', floats(0, NaN))),
    /has NaN in item 1/,
  ],
])('a bare file with %s is refused', async (_, edit, error) => {
  await expect(readModelData(figure(edit))).rejects.toThrow(error)
})

async function converted(from) {
  const to = scratch()('model.glb')
  expect((await footlight('convert', from, to)).code).toBe(0)
  return readFileSync(to)
}

test('a converted file says no default, and no sampler twice', async () => {
  const glb = figure((json) => {
    const [{ samplers, channels }] = json.animations
    channels.push({ sampler: samplers.push({ ...samplers[0] }) - 1, target: { node: 2, path: 'translation' } })
    channels.splice(2, 1)
  })
  const output = await converted(scratch({ 'figure.glb': glb })('figure.glb'))
  await expectValid(output)
  const { json } = split(output)
  expect(JSON.stringify(json)).not.toMatch(/"LINEAR"|"byteOffset":0|"mode"/)
  expect(json.animations[0].channels.map(({ sampler }) => sampler)).toEqual([0, 1, 0])
  expect((await readWithThreeAlone(output)).clips).toEqual((await readWithThreeAlone(glb)).clips)
})

withCorpus('real files, once converted', () => {
  test.each([
    'fbx/assimp/huesitos.fbx',
    'fbx/assimp/cubes_with_mirroring_and_pivot.fbx',
    'fbx/ufbx/blender_279_sausage_7400_binary.fbx',
    'fbx/ufbx/maya_game_sausage_7500_binary_combined.fbx',
    'gltf/khronos/RiggedFigure.glb',
    'levels/recast/nav_test.obj',
    'x/assimp/Testwuson.X',
  ])("%s is bare, and is what three's loader would make", async (path) => {
    const glb = await converted(joinPath(corpus, path))
    expect(await read(glb)).toEqual({ model: (await read(withExtras(glb))).model, byThree: false })
  })
})
