import { Matrix4 } from 'three'
import { expect, test } from 'vitest'
import { array, FbxText, layer, meshesOf, placeOf, poseAt, read, rounded, TRIANGLE, worldPoints } from './fbx-kit.js'

function weigh(file, skin, bone, points, weights) {
  const bind = array('Transform', new Matrix4().elements)
  file.link(bone, file.add('Deformer', '', 'Cluster', skin, array('Indexes', points), array('Weights', weights), bind))
}

test('a clip starts at 0, is cut to its take and keeps its name; takes without keys are dropped', async () => {
  const file = new FbxText()
  file.take('Take 001', 0, 1)
  file.animate(file.take('Armature|Walk', 1, 3), file.node('hip'), 'Lcl Translation', 'X', { 0: 0, 4: 400 })
  const model = await read(file)
  expect(model.clips.map(({ name, duration }) => [name, duration])).toEqual([['Armature|Walk', 2]])
  expect(placeOf(poseAt(model, 'Armature|Walk', 0), 'hip')).toEqual([1, 0, 0])
})

test.each([
  ['a line', 0x4, [0, 0], 0.2],
  ['a step', 0x2, [0, 0], 0],
  ['an early step', 0x102, [0, 0], 1],
  ['an ease', 0x6108, [0, 0], 3 * 0.2 ** 2 - 2 * 0.2 ** 3],
  ['a parabola by its tangents', 0x408, [0, 200], 0.2 ** 2],
])('keys joined by %s are followed', async (_, flags, slopes, x) => {
  const file = new FbxText()
  file.animate(file.take('slide'), file.node('box'), 'Lcl Translation', 'X', { 0: 0, 1: 100 }, flags, slopes)
  expect(placeOf(poseAt(await read(file), 'slide', 0.2), 'box')).toEqual(rounded([x, 0, 0]))
})

test('a door with two keys turns a whole circle about its pivot', async () => {
  const file = new FbxText()
  file.animate(file.take('spin'), file.node('door', { RotationPivot: [100, 0, 0] }), 'Lcl Rotation', 'Y', {
    0: 0,
    4: 360,
  })
  expect(placeOf(poseAt(await read(file), 'spin', 1), 'door')).toEqual([1, 0, 1])
})

test('a second layer adds to the first', async () => {
  const file = new FbxText()
  const [box, base] = [file.node('box'), file.take('both')]
  for (const each of [base, file.add('AnimationLayer', 'extra', '', base - 1)])
    file.animate(each, box, 'Lcl Translation', 'Y', { 0: 0, 1: 100 })
  expect(placeOf(poseAt(await read(file), 'both', 1), 'box')).toEqual([0, 2, 0])
})

test('two meshes share a bone, and a vertex with no weight stays with its node', async () => {
  const file = new FbxText()
  const bone = file.node('bone', { 'Lcl Translation': [0, 0, 100] })
  for (const name of ['body', 'hat'])
    weigh(file, file.add('Deformer', '', 'Skin', file.mesh(name)[1]), bone, [0, 1], [1, 0.5])
  const { scene } = await read(file)
  const [body, hat] = meshesOf(scene)
  expect(body.skeleton.bones[0]).toBe(hat.skeleton.bones[0])
  expect(body.skeleton.bones.every((each) => each.isBone)).toBe(true)
  expect(rounded(worldPoints(scene).map(({ z }) => z))).toEqual([1, 1, 0, 1, 1, 0])
})

test('of five bones the strongest four are kept, with a warning', async () => {
  const file = new FbxText()
  const skin = file.add('Deformer', '', 'Skin', file.mesh('body')[1])
  for (const weight of [3, 2, 6, 4, 3]) weigh(file, skin, file.node('bone'), [0], [weight / 18])
  const { scene, warnings } = await read(file)
  const { skinIndex, skinWeight } = meshesOf(scene)[0].geometry.attributes
  expect(Array.from(skinIndex.array.slice(0, 4))).toEqual([2, 3, 0, 4])
  expect(rounded(skinWeight.array.slice(0, 4))).toEqual([6 / 16, 4 / 16, 3 / 16, 3 / 16])
  expect(warnings).toEqual([expect.stringMatching(/"body".*more than 4 bones/)])
})

test('a blend shape goes through its in-between, on every copy of a split vertex', async () => {
  const file = new FbxText({ UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 })
  const sides = [
    TRIANGLE[0],
    array('PolygonVertexIndex', [0, 1, -3, 2, 1, -1]),
    layer('Normal', 'ByPolygon', array('Normals', [0, 0, 1, 0, 0, -1])),
  ]
  const shapes = file.add('Deformer', '', 'BlendShape', file.mesh('face', {}, sides)[1])
  const channel = file.add(
    'Deformer',
    'blendShape1.smile',
    'BlendShapeChannel',
    shapes,
    array('FullWeights', [50, 100]),
  )
  for (const z of [300, 100])
    file.add('Geometry', '', 'Shape', channel, array('Indexes', [1]), array('Vertices', [0, 0, z]))
  file.animate(file.take('smile'), channel, 'DeformPercent', 'DeformPercent', { 0: 0, 4: 100 })
  const model = await read(file)
  expect(meshesOf(model.scene)[0].morphTargetDictionary).toEqual({ smile_50: 0, smile: 1 })
  for (const [time, y] of [
    [1, 1.5],
    [3, 2],
    [4, 1],
  ])
    expect(rounded(worldPoints(poseAt(model, 'smile', time)).map((point) => point.y))).toEqual([0, y, 0, 0, y, 0])
})
