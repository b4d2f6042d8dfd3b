import fc from 'fast-check'
import { Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { readModelData } from './corpus.js'
import { meshesOf, trianglesOf } from './x-measure.js'
import { faceList, floats, HEADER, ints, material, moved, object, triangle, writeX } from './x-writer.js'

const read = (text, files) => readModelData(HEADER + text, files)
const meshIn = async (text, files) => meshesOf((await read(text, files)).scene)[0]
const valuesOf = (mesh, name) => [...mesh.geometry.attributes[name].array]
const painted = (color, children) => triangle(`MeshMaterialList { 1; 1; 0;; ${material('', color, children)} }`)
const bitsOf = (...values) => [...new Uint32Array(new Float32Array(values).buffer)].join(',')
/** A TGA of one pixel. */
const image = (alpha = 255) => Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 9, 9, 9, alpha])

describe('text as exporters write it', () => {
  const plain = `${HEADER}Frame a {\n${triangle()}\n}\n`
  const templates = `template Note { <A1B2C3D4-0000-1111-2222-333344445555> DWORD n; array FLOAT v[n][2]; [Frame <3d82ab46-62da-11cf-ab39-0020af71e433>, Mesh] }
    template Open { <A1B2C3D5-0000-1111-2222-333344445555> [...] } Note n { 1; 1.0, 2.0; Open { "}"; { a } } }`

  test.each([
    ['a UTF-8 mark', `\ufeff${plain}`],
    ['UTF-16', Buffer.from(`\ufeff${plain}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${plain}`, 'utf16le').swap16()],
    ['no separators', plain.replace(/[;,]/g, ' ')],
    ['too many separators', plain.replace(/[;}]/g, '$&;,;')],
    ['no spaces', `${HEADER}Frame a{Mesh{3;0;0;1,0;1;1,1;0;1;1;3;0,1,2}}`],
    ['comments', plain.replaceAll(';,', '// } "\r').replaceAll(';;', '# { 1\n /* } */')],
    ['keywords in another case', plain.replace('Frame', 'FRAME').replace('Mesh', 'mesh')],
    ['exponents and signs', plain.replace('0;0;1;', '-0.;+.0e+000;10E-1;')],
    ['numbers that are not finite', plain.replace('0;0;1;, 0;', '1.#QNAN0;-1.#IND00;1;, -nan(ind);')],
    ['templates of its own', plain.replace('Frame', `${templates} Frame`)],
    ['a spare brace and padding at the end', `${plain}}\0\0\x1a`],
  ])('%s', async (_, file) => {
    const { scene } = await readModelData(file)
    expect(scene.children.map(({ name }) => name)).toEqual(['a'])
    const [{ points, front }] = trianglesOf(scene)
    expect(points.flatMap((point) => [...point])).toEqual([0, 0, -1, 1, 0, -1, 0, 1, -1])
    expect(front.z).toBe(0.5)
  })

  test('odd names are kept, and made unique and safe for tracks', async () => {
    const given = ['Bip01 L Thigh', '01 - Default', 'Material #25', 'arm.L', 'armL', '<root>', 'ns:a[0]', 'armL']
    const { scene } = await read(given.map((name) => `Frame ${name} {}`).join('\n'))
    expect(scene.children.map(({ userData }) => userData.name)).toEqual(given)
    const safe = ['Bip01_L_Thigh', '01_-_Default', 'Material_#25', 'armL', 'armL_1', '<root>', 'nsa0', 'armL_2']
    expect(scene.children.map(({ name }) => name)).toEqual(safe)
  })

  test.each([
    ['\x95\x5c.tga', '表.tga'],
    ['\x95\x5c\x5c.tga', '表.tga'],
    ['\x95\x5c\\a.tga', '表/a.tga'],
  ])('Shift-JIS bytes that look like braces and backslashes are neither (%#)', async (path, file) => {
    const text = `${HEADER}Frame \x83\x7b\x83\x7d\x83\x5c { ${painted('1;1;1;1', `TextureFilename { "${path}"; }`)} }`
    const { scene, warnings } = await readModelData(Buffer.from(text, 'latin1'), { [file]: image() })
    expect([scene.children[0].name, warnings]).toEqual(['ボマソ', []])
    expect(meshesOf(scene)[0].material.map).not.toBeNull()
  })

  test('Western accents are not taken for Shift-JIS', async () => {
    const { scene } = await readModelData(Buffer.from(`${HEADER}Frame Bäume_é{}`, 'latin1'))
    expect(scene.children[0].name).toBe('Bäume_é')
  })
})

test('references by name or GUID, before or after, place copies that share their geometry', async () => {
  const guid = '<0A0B0C0D-0000-1111-2222-333344445555>'
  const { scene, warnings } = await read(`
    Frame a { ${moved(10, 0, 0)} { tri } }
    ${triangle('', 'tri').replace('{', `{ ${guid}`)}
    Frame pair { Frame left { { ${guid.toLowerCase()} } } Frame right { ${moved(1, 0, 0)} { TRI } } }
    Frame b { ${moved(20, 0, 0)} { pair } } Frame c { ${moved(30, 0, 0)} { pair } { lost } }`)
  expect(trianglesOf(scene).map(({ points }) => points[0].x)).toEqual([10, 20, 21, 30, 31])
  expect(new Set(meshesOf(scene).map(({ geometry }) => geometry)).size).toBe(1)
  expect(warnings).toEqual(['at line 6, there is no mesh or frame "lost".'])
})

describe('faces and normals', () => {
  test('a concave polygon is covered exactly, in any plane', async () => {
    const radii = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 4, maxLength: 12 })
    const property = fc.asyncProperty(radii, fc.nat(2), fc.constantFrom(1, -1), async (lengths, axis, way) => {
      const step = (2 * Math.PI) / lengths.length
      const flat = lengths.map((r, i) => [r * Math.cos(i * step), r * Math.sin(i * step * way), 0])
      const points = flat.map((point) => point.map((_, i) => point[(i + axis) % 3]))
      const mesh = object('Mesh', '', ints(points.length), floats(points), faceList([[...points.keys()]]))
      const triangles = trianglesOf((await readModelData(writeX([mesh]))).scene)
      const area = lengths.reduce((sum, r, i) => sum + (r * lengths.at(i - 1) * Math.sin(step)) / 2, 0)
      expect(triangles.length).toBe(points.length - 2)
      expect(triangles.reduce((sum, { front }) => sum + front.length(), 0)).toBeCloseTo(area, 3)
      expect(triangles.reduce((sum, { front, normals }) => sum + front.dot(normals[0]), 0)).toBeCloseTo(area, 3)
    })
    await fc.assert(property, { seed: 1, numRuns: 60 })
  })

  const roof = (height, children = '') =>
    `Mesh { 4; 0;${height};0, 0;${height};1, 1;0;0, -1;0;0; 2; 3;0,1,2, 3;1,0,3; ${children} }`

  test('a vertex is split only where its normals differ', async () => {
    const withNormals = (second) => meshIn(roof(1, `MeshNormals { 2; 0;2;0, ${second}; 2; 3;0,0,0, 3;1,1,1; }`))
    expect((await withNormals('0;2;0')).geometry.attributes.position.count).toBe(4)
    const split = valuesOf(await withNormals('0;0;1'), 'normal')
    expect(split).toEqual([0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, -1, 0, 0, -1, 0, 0, -1])
  })

  test.each([
    ['repeat those of the mesh', '3;0,1,2, 3;1,0,3', [0, 1, 2, 1, 0, 3]],
    ['differ at the first corner', '3;3,1,2, 3;1,0,3', [3, 1, 2, 1, 0, 3]],
    ['differ at the last corner', '3;0,1,2, 3;1,0,2', [0, 1, 2, 1, 0, 2]],
    ['are of other sizes, and so are passed over', '4;0,1,2,1, 2;0,3', [0, 1, 2, 1, 0, 3]],
    ['have more corners, and so are passed over', '3;0,1,2, 4;1,0,3,2', [0, 1, 2, 1, 0, 3]],
  ])("where the normals' faces %s, each corner keeps its place and gets its normal", async (_, faces, used) => {
    const { scene } = await read(roof(1, `MeshNormals { 4; 0;1;0, 1;1;0, 2;1;0, 3;1;0; 2; ${faces}; }`))
    const triangles = trianglesOf(scene)
    const plain = trianglesOf((await read(roof(1))).scene)
    expect(triangles.map(({ points }) => points)).toEqual(plain.map(({ points }) => points))
    const slopes = triangles.flatMap(({ normals: [a, b, c] }) => [a, c, b].map(({ x, y }) => Math.round(x / y)))
    expect(slopes).toEqual(used)
  })

  test('a normal of no length takes that of its own face, past faces of no area', async () => {
    const faces = (...lists) => `4; 3;${lists[0]}, 0;, 2;0,0, 3;${lists[1]};`
    const normals = `MeshNormals { 2; 0;1;0, 0;0;0; ${faces('0,0,0', '1,1,1')} }`
    const { scene } = await read(`Mesh { 4; 0;1;0, 0;1;1, 1;0;0, -1;0;0; ${faces('0,1,2', '1,0,3')} ${normals} }`)
    const { front, normals: found } = trianglesOf(scene)[1]
    for (const normal of found) expect(normal.angleTo(front)).toBeCloseTo(0)
  })

  test('missing normals are smooth over a shallow edge and hard over a sharp one', async () => {
    expect(valuesOf(await meshIn(roof(0.2)), 'normal').slice(0, 3)).toEqual([0, 1, 0])
    for (const { front, normals } of trianglesOf((await read(roof(1))).scene)) {
      for (const normal of normals) expect(normal.angleTo(front)).toBeCloseTo(0)
    }
  })

  test.each([
    ['0;0;1', -1],
    ['0;0;-1', 1],
  ])('under a mirrored frame, a face with the normal %s is seen from that side', async (normal, z) => {
    const mirror = 'FrameTransformMatrix { -1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }'
    const { scene } = await read(`Frame { ${mirror} ${triangle(`MeshNormals { 1; ${normal}; 1; 3;0,0,0; }`)} }`)
    const [{ front, normals }] = trianglesOf(scene)
    expect([front.z, normals[0].z]).toEqual([z / 2, z])
  })
})

describe('vertex data', () => {
  const vertex = `${bitsOf(0, 0.6, 0.8)}, ${0xff_ff_00_00}, ${bitsOf(0.25, 0.75)},`.repeat(3)

  test.each([
    ['DeclData', `DeclData { 3; 2;0;3;0;, 4;0;10;0;, 1;0;5;0;; 18; ${vertex} }`],
    ['FVFData', `FVFData { ${0x152}; 18; ${vertex} }`],
  ])('%s gives normals, colours and texture coordinates', async (_, block) => {
    const mesh = await meshIn(triangle(block))
    expect(new Vector3(...valuesOf(mesh, 'normal')).distanceTo(new Vector3(0, 0.6, -0.8))).toBeCloseTo(0)
    expect([valuesOf(mesh, 'color').slice(0, 3), valuesOf(mesh, 'uv').slice(0, 2)]).toEqual([
      [1, 0, 0],
      [0.25, 0.75],
    ])
  })

  test('a second set of texture coordinates may be half floats', async () => {
    const second = `DeclData { 1; 15;0;5;1;; 3; ${`${0x3c00_3800},`.repeat(3)} }`
    const mesh = await meshIn(triangle(`MeshTextureCoords { 3; 0;0, 0;0, 0;0; } ${second}`))
    expect(valuesOf(mesh, 'uv1')).toEqual([0.5, 1, 0.5, 1, 0.5, 1])
  })

  test('vertex colours go by index, become linear, and replace the colour of the material', async () => {
    const mesh = await meshIn(triangle(`MeshVertexColors { 1; 0; 0.5;0;1;1;; } ${material('', '0;1;0;1')}`))
    expect(valuesOf(mesh, 'color')).toEqual([expect.closeTo(0.214), 0, 1, 1, 1, 1, 1, 1, 1])
    expect([mesh.material.vertexColors, mesh.material.color.getHex()]).toEqual([true, 0xffffff])
  })
})

describe('materials', () => {
  test('each gets a mesh, and a short list repeats its last entry', async () => {
    const list = `MeshMaterialList { 3; 2; 2, 0; { red } { unused } ${material('blue', '0;0;1;0.5')} }`
    const { scene } = await read(
      `Mesh { 3; 0;0;0, 0;1;0, 1;0;0; 4; ${'3;0,1,2;'.repeat(4)} ${list} } ${material('red', '1;0;0;0')}`,
    )
    const found = meshesOf(scene).map(({ geometry, material: { name, opacity } }) => [
      name,
      opacity,
      geometry.index.count / 3,
    ])
    expect(found).toEqual([
      ['blue', 0.5, 1],
      ['red', 1, 3],
    ])
  })

  test.each([
    [0.5, false],
    [1, true],
  ])('with an alpha of %d, depthWrite is %s', async (alpha, writes) => {
    const list = `MeshMaterialList { 1; 1; 0; ${material('glass', `0;0;1;${alpha}`)} }`
    const { scene } = await read(`Mesh { 3; 0;0;0, 0;1;0, 1;0;0; 1; 3;0,1,2; ${list} }`)
    expect(meshesOf(scene)[0].material.depthWrite).toBe(writes)
  })

  test.each([
    ['0.6;0.6;0.6;1', 0xffffff],
    ['0;0;0;1', 0xffffff],
    ['0.5;0.25;0;1', 0xff8000],
  ])('a texture under the colour %s keeps its brightness', async (color, tint) => {
    const mesh = await meshIn(painted(color, 'TextureFileName { "C:\\\\art\\\\a.tga"; }'), { 'a.tga': image() })
    expect([mesh.material.map.name, mesh.material.color.getHex(), mesh.material.alphaTest]).toEqual(['a.tga', tint, 0])
  })

  test("an effect's parameters give the textures where nothing else does", async () => {
    const parameters = Object.entries({ EnvMap: 'e.tga', NormalMap: 'n.tga', Technique: 'Best', g_txScene: 'a.tga' })
    const effect = `EffectInstance { "a.fx"; ${parameters.map(([key, value]) => `EffectParamString { "${key}"; "${value}"; }`).join('')} }`
    const mesh = await meshIn(painted('1;1;1;1', effect), { 'a.tga': image(100), 'n.tga': image() })
    expect(mesh.material).toMatchObject({ map: { name: 'a.tga' }, normalMap: { name: 'n.tga' }, alphaTest: 0.5 })
  })

  test('a missing texture warns, and the mesh keeps its colour', async () => {
    const { scene, warnings } = await read(painted('0;1;0;1', 'TextureFilename { "gone.bmp"; }'))
    expect(warnings).toEqual([expect.stringContaining('"gone.bmp"')])
    expect(meshesOf(scene)[0].material.color.getHex()).toBe(0x00ff00)
  })
})
