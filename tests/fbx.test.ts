import fc from 'fast-check'
import { PNG } from 'pngjs'
import { Matrix4, Triangle, Vector2, Vector3 } from 'three'
import { describe, expect, test, vi } from 'vitest'
import {
  array,
  FbxText,
  layer,
  meshesOf,
  placeOf,
  poseAt,
  properties,
  read,
  rounded,
  TRIANGLE,
  triangleCount,
  worldPoints,
} from './fbx-kit.js'

const Z_UP = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 }
const pointsOf = (scene) => worldPoints(scene).map(rounded)
const facing = (scene) => rounded(new Triangle(...worldPoints(scene)).getNormal(new Vector3()))
const UV = layer('UV', 'ByPolygonVertex', array('UV', [0, 0, 1, 0, 0.25, 0.75]))

describe('units and axes', () => {
  test('centimetres and Z-up arrive in metres and upright, corrected once', async () => {
    const file = new FbxText({ ...Z_UP, UnitScaleFactor: 1 })
    const [node] = file.mesh('sign', { 'Lcl Translation': [0, 0, 200] })
    file.animate(file.take('rise'), node, 'Lcl Translation', 'Z', { 0: 200, 1: 400 })
    const model = await read(file)
    expect(pointsOf(model.scene)).toEqual([
      [0, 2, 0],
      [1, 2, 0],
      [0, 2, -1],
    ])
    expect(facing(model.scene)).toEqual([0, 1, 0])
    model.scene.traverse((each) => expect(rounded([...each.scale, ...each.quaternion])).toEqual([1, 1, 1, 0, 0, 0, 1]))
    expect(placeOf(poseAt(model, 'rise', 0.5), 'sign')).toEqual([0, 3, 0])
  })

  test('a left-handed file in inches is not inside out', async () => {
    const file = new FbxText({ FrontAxisSign: -1, UnitScaleFactor: 2.54 })
    file.mesh('sign', { 'Lcl Translation': [0, 0, 100], 'Lcl Rotation': [90, 0, 0] })
    const { scene } = await read(file)
    expect(pointsOf(scene)).toContainEqual([0, 0, -5.08])
    expect(facing(scene)).toEqual([0, -1, 0])
  })
})

describe('nodes', () => {
  const triple = (min, max) => fc.tuple(...[0, 1, 2].map(() => fc.integer({ min, max })))
  const names = [
    'Lcl Translation',
    'Lcl Rotation',
    'PreRotation',
    'PostRotation',
    'RotationOffset',
    'RotationPivot',
    'ScalingOffset',
    'ScalingPivot',
  ]
  const transform = fc.record({
    ...Object.fromEntries(names.map((name) => [name, triple(-180, 180)])),
    'Lcl Scaling': triple(-3, 3).filter((scale) => !scale.includes(0)),
    RotationOrder: fc.nat(5),
    InheritType: fc.nat(2),
  })
  const product = (...matrices) => matrices.reduce((all, each) => all.multiply(each), new Matrix4())
  const move = (by, sign = 1) => new Matrix4().makeTranslation(...by.map((value) => value * sign))
  const grow = (values) => new Matrix4().makeScale(...values['Lcl Scaling'])
  const turn = (angles, order = 'XYZ') =>
    product(
      ...order
        .split('')
        .reverse()
        .map((axis) => new Matrix4()[`makeRotation${axis}`]((angles['XYZ'.indexOf(axis)] * Math.PI) / 180)),
    )
  const rotation = (v) =>
    product(
      turn(v.PreRotation),
      turn(v['Lcl Rotation'], ['XYZ', 'XZY', 'YZX', 'YXZ', 'ZXY', 'ZYX'][v.RotationOrder]),
      turn(v.PostRotation).invert(),
    )
  const local = (v) =>
    product(
      move(v['Lcl Translation']),
      move(v.RotationOffset),
      move(v.RotationPivot),
      rotation(v),
      move(v.RotationPivot, -1),
      move(v.ScalingOffset),
      move(v.ScalingPivot),
      grow(v),
      move(v.ScalingPivot, -1),
    )

  test("pivots, rotation orders and ways to inherit scale follow Autodesk's formula", () =>
    fc.assert(
      fc.asyncProperty(transform, transform, async (outer, inner) => {
        const file = new FbxText(Z_UP)
        file.mesh('inner', inner, TRIANGLE, file.node('outer', outer))
        const middle = [[rotation(inner), grow(outer)], [grow(outer), rotation(inner)], [rotation(inner)]][
          inner.InheritType
        ]
        const world = product(rotation(outer), ...middle, grow(inner)).copyPosition(product(local(outer), local(inner)))
        const points = worldPoints((await read(file)).scene)
        ;[
          [0, 0, 0],
          [100, 0, 0],
          [0, 100, 0],
        ].forEach((corner, i) => {
          const { x, y, z } = new Vector3(...corner).applyMatrix4(world).divideScalar(100)
          expect(points[i].distanceTo({ x, y: z, z: -y })).toBeLessThan(1e-5)
        })
      }),
      { seed: 6, numRuns: 60 },
    ))

  test('each instance has its own geometric transform, which its children do not', async () => {
    const file = new FbxText()
    const [, geometry] = file.mesh('plain')
    const mirrored = file.node(
      'mirrored',
      { GeometricScaling: [1, 1, -1], GeometricTranslation: [0, 0, 100] },
      0,
      'Mesh',
    )
    file.link(geometry, mirrored)
    file.node('child', {}, mirrored)
    const { scene } = await read(file)
    expect(pointsOf(scene).map(([, , z]) => z)).toEqual([0, 0, 0, 1, 1, 1])
    expect(facing(scene.children[1])).toEqual([0, 0, -1])
    expect(placeOf(scene, 'child')).toEqual([0, 0, 0])
  })

  test('names are unique and can be bound, and a bone keeps its own', async () => {
    const file = new FbxText()
    for (const type of ['Camera', 'LimbNode', 'Light']) file.node('mixamorig:Hips', {}, 0, type)
    expect((await read(file)).scene.children.map(({ name }) => name)).toEqual([
      'mixamorigHips_1',
      'mixamorigHips',
      'mixamorigHips_2',
    ])
  })
})

describe('meshes', () => {
  const ROOF = [
    array('Vertices', [0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1]),
    array('PolygonVertexIndex', [0, 2, -2, 0, 1, -4]),
  ]
  const SMOOTH = layer('Normal', 'AllSame', array('Normals', [1, 0, 1]))
  const meshOf = async (...content) => {
    const file = new FbxText()
    file.mesh('mesh', {}, content)
    return (await read(file)).scene
  }

  test.each([
    ['nothing differs', 4, [SMOOTH]],
    ['normals differ', 6, [layer('Normal', 'ByPolygon', array('Normals', [0, 0, 1, 1, 0, 0]))]],
    [
      'one UV differs',
      5,
      [SMOOTH, layer('UV', 'ByPolygonVertex', array('UV', [0, 0, 1, 1]), array('UVIndex', [0, 0, 0, 1, 0, -1]))],
    ],
    ['there are no normals and the edge is sharp', 6, []],
  ])('where %s, two triangles have %i vertices', async (_, count, layers) => {
    expect(worldPoints(await meshOf(ROOF, layers))).toHaveLength(count)
  })

  test('concave polygons keep their area, flat ones their count, and lines are dropped', async () => {
    const outline = [0, 0, 0, 2, 0, 0, 2, 1, 0, 1, 1, 0, 1, 2, 0, 0, 2, 0, 0, 4, 0, 4, 0, 0].map((value) => value * 100)
    const scene = await meshOf(
      array('Vertices', outline),
      array('PolygonVertexIndex', [0, 1, 2, 3, 4, ~5, 7, 3, 6, ~0, 0, 1, 7, 1, ~0, 0, ~1]),
    )
    const [points, index] = [worldPoints(scene), meshesOf(scene)[0].geometry.index.array]
    let area = 0
    for (let i = 0; i < index.length; i += 3)
      area += new Triangle().setFromPointsAndIndices(points, ...index.slice(i, i + 3)).getArea()
    expect([triangleCount(scene), area]).toEqual([4 + 2 + 3, 3 + 4])
  })

  test('each material has a mesh of its own, and a transparent one writes no depth', async () => {
    const file = new FbxText()
    const [node] = file.mesh('roof', {}, [ROOF, layer('Material', 'ByPolygon', array('Materials', [1, 0]))])
    file.add('Material', 'red', '', node, properties({ DiffuseColor: [1, 0, 0], Opacity: 0.5 }))
    file.add('Material', 'blue', '', node, properties({ DiffuseColor: [0, 0, 1] }))
    const looks = meshesOf((await read(file)).scene).map(({ name, material }) => [
      name,
      material.color.getHex(),
      material.opacity,
      material.depthWrite,
    ])
    expect(looks).toEqual([
      ['roof_blue', 0x0000ff, 1, true],
      ['roof_red', 0xff0000, 0.5, false],
    ])
  })
})

describe('textures', () => {
  const png = PNG.sync.write(new PNG({ width: 4, height: 2 }))
  function textured(values = {}, content = 'Content: ,') {
    const file = new FbxText()
    const material = file.add(
      'Material',
      'wood',
      '',
      file.mesh('crate', {}, [TRIANGLE, UV])[0],
      properties({ DiffuseColor: [1, 0, 0] }),
    )
    const texture = file.add('Texture', 'wood', '', [material, 'DiffuseColor'], properties(values))
    file.add('Video', 'wood', 'Clip', texture, 'Filename: "D:\\art\\Wood.PNG"', content)
    return file
  }

  test("one on someone else's drive is found beside the model, and replaces the colour", async () => {
    const [{ material }] = meshesOf((await read(textured(), { 'wood.png': png })).scene)
    expect([material.map.image.width, material.color.getHex()]).toEqual([4, 0xffffff])
  })

  test('one inside an ASCII file is read in pieces', async () => {
    const content = `Content: ,\n "${png.toString('base64', 0, 20)}",\n "${png.toString('base64', 20)}"`
    expect(meshesOf((await read(textured({}, content))).scene)[0].material.map.image.width).toBe(4)
  })

  test('a missing one warns, not on the console, and the model keeps its colour', async () => {
    const warn = vi.spyOn(console, 'warn')
    const { scene, warnings } = await read(textured())
    expect(warnings).toEqual([expect.stringContaining('Wood.PNG')])
    expect(meshesOf(scene)[0].material.color.getHex()).toBe(0xff0000)
    expect(warn).not.toHaveBeenCalled()
    warn.mockRestore()
  })

  test('a moved, scaled and turned one shows the same texel with V running down', async () => {
    const file = textured({ Translation: [0.1, 0.2, 0], Scaling: [2, 2, 1], Rotation: [0, 0, 30] })
    const [{ material, geometry }] = meshesOf((await read(file, { 'wood.png': png })).scene)
    material.map.updateMatrix()
    const ours = new Vector2().fromBufferAttribute(geometry.attributes.uv, 2).applyMatrix3(material.map.matrix)
    const theirs = new Vector2(0.5, 1.5).rotateAround(new Vector2(), Math.PI / 6).add({ x: 0.1, y: 0.2 })
    expect(rounded(ours)).toEqual(rounded([theirs.x, 1 - theirs.y]))
  })
})

test.each([
  ['Blender (stable FBX IO)', 0.75, 'rough.png'],
  ['FBX SDK', 0, undefined],
])('from %s, a reflection factor gives a metalness of %d', async (creator, metalness, roughnessMap) => {
  const file = new FbxText()
  const [node] = file.mesh('sign', {}, [...TRIANGLE, UV])
  const steel = file.add('Material', 'steel', '', node, properties({ ReflectionFactor: 0.75 }))
  file.add('Texture', 'rough', '', [steel, 'ShininessExponent'], 'RelativeFilename: "rough.png"')
  const text = String(file).replace('FBXVersion', `Creator: "${creator}"\nFBXVersion`)
  const { scene } = await read(text, { 'rough.png': PNG.sync.write(new PNG({ width: 1, height: 1 })) })
  const [{ material }] = meshesOf(scene)
  expect([material.metalness, material.roughnessMap?.name]).toEqual([metalness, roughnessMap])
})
