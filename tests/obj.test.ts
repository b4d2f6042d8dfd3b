import fc from 'fast-check'
import {
  ClampToEdgeWrapping,
  Color,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Triangle,
  Vector2,
  Vector3,
} from 'three'
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js'
import { describe, expect, test } from 'vitest'
import { readModelData } from './corpus.js'
import { compressed, meshesOf, trianglesOf } from './gltf-files.js'

const SEED = { seed: 6 }
const POINTS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n'
const CUBE_POINTS = [0, 1, 2, 3, 4, 5, 6, 7]
  .map((i) => `v ${[1, 2, 4].map((bit) => (i & bit ? 1 : -1)).join(' ')}\n`)
  .join('')
const SIDES = ['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'].map((side) => `f ${side}\n`)
const png = compressed('paint.png')

const only = async (...file) => meshesOf((await readModelData(...file)).scene)[0]
const numbers = (scene, name) =>
  trianglesOf(scene, name)
    .flat()
    .flatMap((vector) => vector.toArray())

test("random models match three's OBJLoader, but for the flipped V", async () => {
  const value = fc.integer({ min: 1, max: 1000 }).map((n) => n / 1000)
  const rows = (width) =>
    fc.array(fc.array(value, { minLength: width, maxLength: width }), { minLength: 6, maxLength: 6 })
  const index = fc.constantFrom(1, 2, 3, 4, 5, 6, -1, -2, -3, -4, -5, -6)
  const corner = fc.tuple(index, index, index).map((each) => each.join('/'))
  const face = fc.tuple(fc.constantFrom('', 'g', 'o', 'usemtl'), corner, corner, corner)
  const model = fc.tuple(rows(6), rows(2), rows(3), fc.array(face, { minLength: 1, maxLength: 20 }))
  const property = fc.asyncProperty(model, async ([v, vt, vn, faces]) => {
    const text = [
      ...v.map((row) => `v ${row.join(' ')}`),
      ...vt.map((row) => `vt ${row.join(' ')}`),
      ...vn.map((row) => `vn ${new Vector3(...row).normalize().toArray().join(' ')}`),
      ...faces.map(([before, ...corners], i) => `${before && `${before} n${i}`}\nf ${corners.join(' ')}`),
    ].join('\n')
    const [{ scene }, theirs] = [await readModelData(text), new OBJLoader().parse(text)]
    // The two nest their parts differently, and so order them differently.
    const rowsOf = (root, flip) => {
      const sets = ['position', 'normal', 'color', 'uv'].map((name) => trianglesOf(root, name))
      for (const uv of flip ? sets[3].flat() : []) uv.y = 1 - uv.y
      const row = (t) => sets.flatMap((set) => set[t].flatMap((each) => each.toArray().map((n) => n.toFixed(4))))
      return sets[0].map((_, t) => row(t).join().replaceAll('-0.0000', '0.0000')).toSorted()
    }
    expect(rowsOf(scene, true)).toEqual(rowsOf(theirs, false))
  })
  await fc.assert(property, { ...SEED, numRuns: 40 })
})

test('a concave face in any plane gives n - 2 triangles that cover it exactly and face its way', async () => {
  const radii = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 4, maxLength: 24 })
  const part = fc.integer({ min: -3, max: 3 })
  const property = fc.asyncProperty(radii, fc.tuple(part, part, part), fc.nat(6), async (star, direction, turns) => {
    const axis = new Vector3(...direction).addScalar(0.01).normalize()
    const step = (2 * Math.PI) / star.length
    const points = star.map((r, i) =>
      new Vector3(r * Math.cos(i * step), r * Math.sin(i * step), 0).applyAxisAngle(axis, turns),
    )
    const text = `${points.map((point) => `v ${point.toArray().join(' ')}\n`).join('')}f ${star.map((_, i) => i + 1).join(' ')}`
    const triangles = trianglesOf((await readModelData(text)).scene).map((corners) => new Triangle(...corners))
    const area = star.reduce((sum, r, i) => sum + (r * star[(i + 1) % star.length] * Math.sin(step)) / 2, 0)
    const up = new Vector3(0, 0, 1).applyAxisAngle(axis, turns)
    expect(triangles.length).toBe(star.length - 2)
    expect(triangles.reduce((sum, each) => sum + each.getArea(), 0)).toBeCloseTo(area, 3)
    expect(triangles.filter((each) => each.getArea() > 1e-4 && each.getNormal(new Vector3()).dot(up) < 0.99)).toEqual(
      [],
    )
  })
  await fc.assert(property, SEED)
})

test.each(['1 1 1', '1 2 2 3', '1 4 2 1 4', '1 4 2 3 3 1'])(
  'the degenerate face %s keeps its triangles',
  async (face) => {
    const { scene } = await readModelData(`${POINTS}v 0.5 0 0\nf ${face}`)
    expect(trianglesOf(scene).length).toBe(face.split(' ').length - 2)
    for (const normal of trianglesOf(scene, 'normal').flat()) expect(normal.length()).toBeCloseTo(1)
  },
)

describe('normals that are missing', () => {
  test.each([
    ['flat', SIDES, 24],
    ['flat, in triangles', SIDES.map((side) => side.replace(/f (\d) (\d) (\d) (\d)/, 'f $1 $2 $3\nf $1 $3 $4')), 24],
    ['smooth', ['s 1\n', ...SIDES], 8],
    ['smooth round the sides', ['s off\n', ...SIDES.toSpliced(2, 0, 's 4\n')], 16],
    ['in two groups', ['s 1\n', ...SIDES.toSpliced(1, 0, 's 2\n')], 12],
  ])('a cube that is %s is split only where its normals differ', async (_, lines, count) => {
    expect((await only(CUBE_POINTS + lines.join(''))).geometry.attributes.position.count).toBe(count)
  })

  test('a smoothing group spans materials, however its faces are cut', async () => {
    const { scene } = await readModelData(`${CUBE_POINTS}s 1\nf 1 3 4\nf 1 4 2\nusemtl b\n${SIDES.slice(1).join('')}`)
    expect(numbers(scene, 'normal')).toEqual(numbers(scene, 'position').map((n) => expect.closeTo(n / Math.sqrt(3))))
  })

  test.each(['vn 0 0 0', 'vn -1.#IND00 nan nan', ''])('%j is replaced by the face normal', async (line) => {
    const { geometry } = await only(`${POINTS}${line}\nf 1//1 2//1 3//1`)
    expect([...geometry.attributes.normal.array]).toEqual([0, 0, 1, 0, 0, 1, 0, 0, 1])
  })
})

test('objects hold groups, which hold a mesh for each material, all with names of their own', async () => {
  const text =
    'o car\ng door\nusemtl red\nF\nusemtl glass\nF\nusemtl red\nF\ng wheel\nF\no old van\ng door\nF\no sign\nF'
  const { scene } = await readModelData(POINTS + text.replaceAll('F', 'f 1 2 3'))
  const outline = (node) =>
    node.isMesh ? `${node.name}:${node.geometry.index.count / 3}` : { [node.name]: node.children.map(outline) }
  expect(scene.children.map(outline)).toEqual([
    { car: [{ door: ['red:2', 'glass:1'] }, 'wheel:1'] },
    { old_van: ['door_1:1'] },
    'sign:1',
  ])
  expect(scene.getObjectByName('wheel').material).toBe(scene.getObjectByName('red').material)
})

test('vertex colours may run to 255, and a vertex with none is white', async () => {
  const { geometry, material } = await only('v 0 0 0\nv 1 0 0 255 128 0\nv 0 1 0 1\nf 1 2 3')
  const colors = [0, 1, 2].map((i) => new Color().fromBufferAttribute(geometry.attributes.color, i).getHex())
  expect([colors, material.vertexColors, material.color.getHex()]).toEqual([
    [0xffffff, 0xff8000, 0xffffff],
    true,
    0xffffff,
  ])
})

const CLEAN = 'v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3\n'
test.each([
  ['CRLF and tabs', CLEAN.replaceAll('\n', ' \r\n').replaceAll(' ', '\t')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['continued lines', CLEAN.replace('1 2 3', '1 \\\r\n2\\\n 3')],
  ['comments', `# From C:\\art\\\n${CLEAN.replaceAll('\n', ' # here\n')}`],
  ['decimal commas', CLEAN.replace('1.5', '1,5')],
  ['faces first', `f 1 2 3\n${CLEAN.replace('f 1 2 3', '')}`],
  ['an end mark', `${CLEAN}\x1a\0`],
])('a file with %s reads like a clean one', async (_, text) => {
  const { scene, warnings } = await readModelData(text)
  expect([numbers(scene), warnings]).toEqual([[0, 0, 0, 1.5, 0, 0, 0, 1, 0], []])
})

test.each([
  ['f 1 2 4', /line 4 names vertex 4, and there are 3/],
  ['\r\n\r\nf 1 2 -4', /line 6 names vertex -4/],
  ['f 0 1 2', /line 4 names vertex 0, and OBJ counts from 1/],
  ['vt 0 0\nf 1/1 2/1 \\\n3/2000000000', /line 5 names UV 2000000000/],
  ['f 1 2 3\nf 1 2', /line 5 has a face of 2 corners/],
  ['f 1 2 x', /line 4 has "x" where a corner/],
  ['v 1 1e99 0', /line 4 has "1e99" where a number/],
  ['v 1 2', /line 4 has a vertex of 2 numbers/],
  ['\x1b[2J', /line 4 starts with "\\u001b\[2j"/],
  ['', /ends at line 3 with no faces/],
])('%j gets %s', async (text, message) => {
  await expect(readModelData(POINTS + text)).rejects.toThrow(message)
})

describe('materials', () => {
  const TRIANGLE = `${POINTS}vt 0 0\nvt 1 0\nvt 0.25 0.75\nusemtl it\nf 1/1 2/2 3/3\n`
  const material = async (lines) =>
    (
      await only(`mtllib a.mtl\n${TRIANGLE}`, {
        'a.mtl': `newmtl it\n${lines}`,
        'my paint.png': png,
        'b.png': png,
        'wall_n.png': png,
      })
    ).material

  test.each([
    [
      'Kd 1 0.5 0\nNs 250\nKs 1 1 1',
      { type: 'MeshStandardMaterial', roughness: 0.5, metalness: 0, transparent: false, depthWrite: true },
    ],
    ['Ns 900\nKs 0 0 0', { roughness: 1 }],
    ['d 0.25\nTr 0.5', { opacity: 0.25, transparent: true, depthWrite: false }],
    ['Tr 0.25', { opacity: 0.75, transparent: true }],
    ['Tr 1', { opacity: 1, transparent: false }],
    ['Ns 900\nPr 0.7\nPm 1\nPc 0', { type: 'MeshStandardMaterial', roughness: 0.7, metalness: 1 }],
    ['Pc 0.5\nPcr 0.1\nPs 0.2', { clearcoat: 0.5, clearcoatRoughness: 0.1, sheen: 0.2 }],
    ['Ke 4 0 0', { emissive: { r: 1, g: 0 }, emissiveIntensity: 4 }],
    [
      'Kd 0 0 0\nmap_Kd D:\\Art\\My Paint.PNG',
      { color: { r: 1 }, map: { colorSpace: SRGBColorSpace, wrapS: RepeatWrapping } },
    ],
    ['map_Kd -clamp on -blendu off my paint.png', { map: { wrapS: ClampToEdgeWrapping, wrapT: ClampToEdgeWrapping } }],
    ['bump -bm 0.3 b.png', { bumpScale: 0.3, bumpMap: { colorSpace: NoColorSpace }, normalMap: null }],
    ['map_Bump wall_n.png -bm 2', { normalScale: { x: 2, y: -2 }, normalMap: { name: 'wall_n.png' }, bumpMap: null }],
    [
      'map_Pr b.png\nmap_Pm b.png\nnorm b.png',
      { metalness: 1, roughnessMap: { name: 'b.png' }, normalMap: { name: 'b.png' } },
    ],
    ['map_d b.png', { transparent: true, depthWrite: false, alphaMap: { name: 'b.png' } }],
  ])('%j', async (lines, expected) => {
    expect(await material(lines)).toMatchObject(expected)
  })

  test('-s and -o move the image as they would with V running up', async () => {
    const { map } = await material('map_Kd -o 0.1 0.2 -s 2 3 1 my paint.png')
    map.updateMatrix()
    const { x, y } = new Vector2(0.25, 1 - 0.75).applyMatrix3(map.matrix)
    expect([x, 1 - y]).toEqual([expect.closeTo(0.25 * 2 + 0.1), expect.closeTo(0.75 * 3 + 0.2)])
  })

  test("Blender's colours are linear, and its gloss and reflection maps are roughness and metalness", async () => {
    const { material: made } = await only(`mtllib a.mtl\n${TRIANGLE}`, {
      'a.mtl': '# Blender 3.4.1 MTL File\nnewmtl it\nKd 0.5 0.2 0.1\nmap_Ns b.png\nmap_refl b.png',
      'b.png': png,
    })
    expect([made.color.toArray(), made.roughnessMap.name, made.metalnessMap.name]).toEqual([
      [0.5, 0.2, 0.1],
      'b.png',
      'b.png',
    ])
    expect((await material('map_Ns b.png')).roughnessMap).toBeNull()
  })

  test.each([
    ['# Blender', 3, 0.75],
    ['# Blender', 2, 0],
    ['# Maya', 3, 0],
  ])('after %j, illum %d gives a metalness of %d', async (header, illum, metalness) => {
    const mesh = await only(`mtllib a.mtl\n${TRIANGLE}`, {
      'a.mtl': `${header}\nnewmtl it\nKa 0.75 0.75 0.75\nillum ${illum}`,
    })
    expect(mesh.material.metalness).toBe(metalness)
  })

  test('several libraries are read, with spaces in names and images beside each', async () => {
    const uses = ['Material #25', 'b', 'C'].map((name) => `usemtl ${name}\nf 1 2 3\n`).join('')
    const { scene, warnings } = await readModelData(`mtllib old hall.mtl b.mtl\nmtllib more\\c.mtl\n${POINTS}${uses}`, {
      'old hall.mtl': 'newmtl Material #24\nKd 1 1 0\nnewmtl Material #25\nKd 1 0 0',
      'b.mtl': Buffer.from('\ufeffnewmtl b\r\n\tKd 0 1 0', 'utf16le'),
      'more/c.mtl': 'newmtl c\nmap_Kd c.png',
      'more/c.png': png,
    })
    expect([meshesOf(scene).map((mesh) => mesh.material.color.getHex()), warnings]).toEqual([
      [0xff0000, 0x00ff00, 0xffffff],
      [],
    ])
  })

  test.each([
    [undefined, /"a.mtl" was not found/],
    ['newmtl other', /the material "it" is in no library/],
    ['newmtl it\nKd red\nNs', /in "a.mtl", line 2 is left out/],
    ['newmtl it\nmap_Kd gone.png\nmap_Ke gone.png', /the texture "gone.png" is left out/],
  ])('the library %j warns once, and the model draws', async (library, message) => {
    const { scene, warnings } = await readModelData(`mtllib a.mtl\n${TRIANGLE}`, { 'a.mtl': library })
    expect([meshesOf(scene)[0].material.color.getHex(), warnings]).toEqual([0xcccccc, [expect.stringMatching(message)]])
  })
})

test('files that are cut or changed get only clean errors, and never a broken mesh', async () => {
  const obj = `mtllib a.mtl\no cube\n${CUBE_POINTS}vt 0 1\nvn 0 1 0\nusemtl it\ns 1\n${SIDES.join('')}g lid\nf 1/1/1 -1/1/1 3/1/1 2/1/1 7/1/1\n`
  const mtl = 'newmtl it\nKd 1 0.5 0\nNs 20\nd 0.5\nmap_Kd -s 2 2 -o 0.5 b.png\nbump -bm 2 b.png\n'
  const damaged = (text) => {
    const place = fc.noBias(fc.nat(text.length))
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('-/\\ \n09e#')))
    return fc
      .tuple(fc.option(place, { nil: undefined, freq: 2 }), fc.array(fc.tuple(place, byte), { maxLength: 3 }))
      .map(([end, changes]) => {
        const bytes = Buffer.from(text)
        for (const [at, value] of changes) bytes[at] = value
        return bytes.subarray(0, end)
      })
  }
  const property = fc.asyncProperty(damaged(obj), damaged(mtl), async (file, library) => {
    const model = await readModelData(file, { 'a.mtl': library, 'b.png': png }).catch((error) => {
      expect(`${error}`).toMatch(/^Error: (.*line \d+|it is (empty|not glTF)).*\. [A-Z]/s)
    })
    if (model)
      expect(['position', 'normal'].flatMap((name) => numbers(model.scene, name)).every(Number.isFinite)).toBe(true)
  })
  await fc.assert(property, { ...SEED, numRuns: 400 })
})
