import { int, writeFbx } from './write-fbx.js'

const TICKS_PER_FRAME = 46_186_158_000n / 30n
const LIMBS = 8
const BONES_PER_LIMB = 8
/** In centimetres, as exporters write. */
const [BONE_LENGTH, RADIUS, SPACING] = [20, 6, 15]

const property = (name, type, ...values) => ['P', [name, type, '', 'A', ...values]]
const moved = (x, y) => new Float64Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, 0, 1])

/** One tube of quads for each limb, with a UV seam, and each vertex weighted to the four bones nearest to it. */
function createSkin(rings, sides) {
  const skin = { points: [], corners: [], normals: [], uvs: [], uvIndices: [], clusters: [] }
  for (let limb = 0; limb < LIMBS; limb++) {
    const clusters = Array.from({ length: BONES_PER_LIMB }, () => ({ indices: [], weights: [] }))
    const [firstPoint, firstUv] = [skin.points.length / 3, skin.uvs.length / 2]
    const turn = (side) => (2 * Math.PI * (side % sides)) / sides
    for (let ring = 0; ring <= rings; ring++) {
      const along = (ring / rings) * BONES_PER_LIMB
      const near = clusters.map((cluster, bone) => [cluster, 1 / (0.3 + (along - bone - 0.5) ** 2) ** 2])
      const four = near.toSorted((a, b) => b[1] - a[1]).slice(0, 4)
      const sum = four.reduce((total, [, weight]) => total + weight, 0)
      for (let side = 0; side <= sides; side++) skin.uvs.push((limb + side / sides) / LIMBS, ring / rings)
      for (let side = 0; side < sides; side++) {
        for (const [{ indices, weights }, weight] of four) {
          indices.push(skin.points.length / 3)
          weights.push(weight / sum)
        }
        const angle = turn(side)
        skin.points.push(limb * SPACING + RADIUS * Math.sin(angle), along * BONE_LENGTH, RADIUS * Math.cos(angle))
        if (ring === rings) continue
        for (let corner = 0; corner < 4; corner++) {
          const [r, s] = [ring + (corner >> 1), side + (corner === 1 || corner === 2 ? 1 : 0)]
          const point = firstPoint + r * sides + (s % sides)
          skin.corners.push(corner === 3 ? ~point : point)
          skin.normals.push(Math.sin(turn(s)), 0, Math.cos(turn(s)))
          skin.uvIndices.push(firstUv + r * (sides + 1) + s)
        }
      }
    }
    skin.clusters.push(...clusters)
  }
  return skin
}

/** A rigged FBX with a game character's counts: 65 bones, 24,576 triangles, and clips baked at 30 frames a second. */
export function createCharacter({ rings = 48, sides = 32, clips = 8 } = {}) {
  const [objects, connections] = [[], []]
  const connect = (child, parent, slot) =>
    connections.push(['C', slot ? ['OP', child, parent, slot] : ['OO', child, parent]])
  function add(record, name, type, children, parent, slot) {
    const id = BigInt(1000 + objects.length)
    objects.push([record, [id, `${name}\0\x01${record}`, type], children])
    if (parent !== undefined) connect(id, parent, slot)
    return id
  }
  const layer = (record, mapping, reference, ...arrays) => [
    record,
    [int(0)],
    [['MappingInformationType', [mapping]], ['ReferenceInformationType', [reference]], ...arrays],
  ]

  const skin = createSkin(rings, sides)
  const body = add('Model', 'Body', 'Mesh', [['Properties70', [], []]], 0n)
  add(
    'Material',
    'Skin',
    '',
    [
      ['ShadingModel', ['phong']],
      ['Properties70', [], [property('DiffuseColor', 'Color', 0.8, 0.6, 0.5)]],
    ],
    body,
  )
  const geometry = [
    ['Vertices', [new Float64Array(skin.points)]],
    ['PolygonVertexIndex', [new Int32Array(skin.corners)]],
    layer('LayerElementNormal', 'ByPolygonVertex', 'Direct', ['Normals', [new Float64Array(skin.normals)]]),
    layer(
      'LayerElementUV',
      'ByPolygonVertex',
      'IndexToDirect',
      ['UV', [new Float64Array(skin.uvs)]],
      ['UVIndex', [new Int32Array(skin.uvIndices)]],
    ),
    layer('LayerElementMaterial', 'AllSame', 'IndexToDirect', ['Materials', [new Int32Array(1)]]),
  ]
  const deformer = add(
    'Deformer',
    'Skin',
    'Skin',
    [['Version', [int(101)]]],
    add('Geometry', 'Body', 'Mesh', geometry, body),
  )

  const bones = []
  function addBone(name, offset, parent) {
    const settings = ['Properties70', [], [property('Lcl Translation', 'Lcl Translation', ...offset)]]
    bones.push({ id: add('Model', name, 'LimbNode', [settings], parent), offset })
    return bones.at(-1).id
  }
  const hips = addBone('Hips', [0, 0, 0], 0n)
  skin.clusters.forEach(({ indices, weights }, i) => {
    const [limb, link] = [Math.floor(i / BONES_PER_LIMB), i % BONES_PER_LIMB]
    const name = `Limb${limb}_${link}`
    const bone =
      link === 0 ? addBone(name, [limb * SPACING, 0, 0], hips) : addBone(name, [0, BONE_LENGTH, 0], bones.at(-1).id)
    const [x, y] = [limb * SPACING, link * BONE_LENGTH]
    const cluster = [
      ['Indexes', [new Int32Array(indices)]],
      ['Weights', [new Float64Array(weights)]],
      ['Transform', [moved(-x, -y)]],
      ['TransformLink', [moved(x, y)]],
    ]
    connect(bone, add('Deformer', name, 'Cluster', cluster, deformer))
  })

  for (let clip = 0; clip < clips; clip++) {
    const last = 30 + (clip % 3) * 30
    const stack = add('AnimationStack', `Clip${clip}`, '', [['Properties70', [], []]])
    const take = add('AnimationLayer', 'Base', '', [], stack)
    function animate(bone, name, slot, valueAt, moves) {
      const node = add('AnimationCurveNode', name, '', [['Properties70', [], []]], take)
      connect(node, bone, slot)
      // Exporters keep only the ends of a curve that holds still.
      const frames = moves ? Array.from({ length: last + 1 }, (_, frame) => frame) : [0, last]
      for (const axis of [0, 1, 2]) {
        const curve = [
          ['KeyTime', [BigInt64Array.from(frames, (frame) => BigInt(frame) * TICKS_PER_FRAME)]],
          ['KeyValueFloat', [Float32Array.from(frames, (frame) => valueAt(axis, (2 * Math.PI * frame) / last))]],
        ]
        add('AnimationCurve', '', '', curve, node, `d|${'XYZ'[axis]}`)
      }
    }
    bones.forEach(({ id, offset }, i) => {
      animate(
        id,
        'T',
        'Lcl Translation',
        (axis, phase) => offset[axis] + (id === hips ? 3 * Math.sin(phase + axis) : 0),
        id === hips,
      )
      animate(id, 'R', 'Lcl Rotation', (axis, phase) => 15 * Math.sin(phase + i + axis + clip), true)
      animate(id, 'S', 'Lcl Scaling', () => 1, false)
    })
  }

  return writeFbx([
    ['FBXHeaderExtension', [], [['FBXVersion', [int(7400)]]]],
    [
      'GlobalSettings',
      [],
      [['Properties70', [], [property('UpAxis', 'int', int(1)), property('UnitScaleFactor', 'double', 1)]]],
    ],
    ['Objects', [], objects],
    ['Connections', [], connections],
  ])
}
