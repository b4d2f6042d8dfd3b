import { readFileSync } from 'node:fs'
import { Document, NodeIO } from '@gltf-transform/core'
import { ALL_EXTENSIONS, KHRMaterialsClearcoat } from '@gltf-transform/extensions'
import fc from 'fast-check'
import { encode as encodeJpeg } from 'jpeg-js'
import { PNG } from 'pngjs'
import * as THREE from 'three'
import { describe, expect, test } from 'vitest'
import { createCharacter } from '../bench/contenders/import/character.js'
import { fromScene } from '../src/cli/glb/from-scene.js'
import { writeGlb } from '../src/cli/glb/write-glb.js'
import { DiskSource } from '../src/cli/model/disk-source.js'
import { expectFaithful, expectSamePoses, expectValid, footlight, inspected, scratch } from './cli.js'
import { readModelData } from './corpus.js'

const io = new NodeIO().registerExtensions(ALL_EXTENSIONS)
const png = (width, ...pixels) =>
  PNG.sync.write({ width, height: pixels.length / width, data: Buffer.from(pixels.flat()) })
const pixelsOf = (texture) => [...PNG.sync.read(Buffer.from(texture.getImage())).data]
/** Blue, with red above it. */
const TGA = Buffer.from([0, 0, 2, ...Array(9).fill(0), 1, 0, 2, 0, 24, 0, 255, 0, 0, 0, 0, 255])
const JPEG = encodeJpeg({ width: 1, height: 1, data: [200, 200, 200, 255] }).data

const PAINTED = 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1'

const FLAG = `xof 0303txt 0032
Frame Pole {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,3,1;; }
  Mesh Flag {
    3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;;
    MeshTextureCoords { 3; 0;1;, 0;0;, 1;1;; }
    MeshVertexColors { 3; 0;1;0;0;1;;, 1;0;1;0;1;;, 2;0;0;1;1;;; }
    MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "C:\\\\art\\\\FLAG.TGA"; } } }
    SkinWeights { "Pole"; 2; 0,2; 1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
    SkinWeights { "Tip"; 1; 1; 1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-2,0,1;; }
  }
  Frame Tip { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,2,0,1;; } }
}
AnimTicksPerSecond { 10; }
AnimationSet Wave { Animation { { Tip } AnimationKey { 2; 2; 0;3;0,2,0;;, 5;3;1,2,0;;; } } }`

describe('each format', () => {
  test('a .x keeps its skin, colours and clip, and its TGA becomes an upright PNG', async () => {
    const at = scratch({ 'flag.x': FLAG, 'flag.tga': TGA })
    await expectFaithful(at('flag.x'), at('flag.glb'))
    for (const name of ['flag.x', 'flag.glb']) {
      expect(await inspected(at(name))).toEqual({
        kind: 'model',
        triangles: 1,
        bounds: { min: [0, 0, -3], max: [1, 2, -3] },
        bones: 2,
        clips: [{ name: 'Wave', duration: 0.5 }],
      })
    }
    const [texture] = (await io.read(at('flag.glb'))).getRoot().listTextures()
    expect(pixelsOf(texture)).toEqual([255, 0, 0, 255, 0, 0, 255, 255])
  })

  test('an FBX keeps its poses, and arrives in metres', async () => {
    const at = scratch({ 'a.fbx': createCharacter({ rings: 8, sides: 4, clips: 1 }) })
    await expectFaithful(at('a.fbx'), at('a.glb'))
    const { triangles, bones, bounds } = await inspected(at('a.glb'))
    expect([triangles, bones, bounds.max[1]]).toEqual([8 * 8 * 4 * 2, 65, expect.closeTo(1.6, 5)])
  })

  test('an OBJ keeps the bytes of its JPEG, once for all its materials', async () => {
    const faces = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 3/1 2/1 1/1'
    const at = scratch({
      'a.obj': `mtllib a.mtl\n${faces}`,
      'a.mtl': 'newmtl a\nmap_Kd a.jpg\nnewmtl b\nmap_Kd A.JPG',
      'a.jpg': JPEG,
    })
    await expectFaithful(at('a.obj'), at('a.glb'))
    const textures = (await io.read(at('a.glb'))).getRoot().listTextures()
    expect(textures.map((each) => [each.getMimeType(), Buffer.from(each.getImage())])).toEqual([['image/jpeg', JPEG]])
  })

  test('a WebP is kept under its extension, through a second conversion too, and a GIF is left out with a warning', async () => {
    const at = scratch({
      'a.obj': PAINTED,
      'a.mtl': 'newmtl a\nmap_Kd a.webp\nmap_Ke a.gif',
      'a.webp': Buffer.from(
        'RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0\x2f\0\0\0\x10\x07\x10\x11\x11\x88\x88\xfe\x07\0',
        'latin1',
      ),
      'a.gif': 'GIF89a\x01\0\x01\0\0\0\0;',
    })
    expect((await footlight('convert', at('a.obj'), at('a.glb'))).err).toMatch(/"a\.gif" is left out.*Save it as PNG/)
    const { json } = await expectFaithful(at('a.glb'), at('b.glb'))
    expect(json).toMatchObject({ extensionsRequired: ['EXT_texture_webp'], images: [{ mimeType: 'image/webp' }] })
  })

  test('a Draco mesh comes out plain', async () => {
    const { json } = await expectFaithful('tests/compressed/draco.glb', scratch()('a.glb'))
    expect(json.extensionsRequired).toBeUndefined()
  })

  test('a KTX2 image keeps its bytes', async () => {
    const ktx2 = readFileSync('tests/compressed/paint.ktx2')
    const at = scratch({ 'a.obj': PAINTED, 'a.mtl': 'newmtl a\nmap_Kd a.ktx2', 'a.ktx2': ktx2 })
    await expectFaithful(at('a.obj'), at('a.glb'))
    const { json } = await expectFaithful(at('a.glb'), at('b.glb'))
    expect(json.extensionsRequired).toEqual(['KHR_texture_basisu'])
    expect(readFileSync(at('b.glb')).includes(ktx2)).toBe(true)
  })

  test('a glTF keeps what three does not, and a missing image costs only itself', async () => {
    const document = new Document()
    const accessor = (type, values) =>
      document.createAccessor('', document.createBuffer()).setType(type).setArray(new Float32Array(values))
    const image = (uri) =>
      document
        .createTexture()
        .setURI(uri)
        .setMimeType('image/png')
        .setImage(png(1, [1, 2, 3, 255]))
    const coat = document.createExtension(KHRMaterialsClearcoat).createClearcoat().setClearcoatFactor(0.5)
    const material = document.createMaterial().setExtension('KHR_materials_clearcoat', coat)
    material.setBaseColorTexture(image('there.png')).setNormalTexture(image('gone.png'))
    const primitive = document.createPrimitive().setAttribute('POSITION', accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]))
    const node = document.createNode('Sail').setExtras({ health: 3 })
    node.setMesh(document.createMesh().addPrimitive(primitive.setMaterial(material)))
    document.createScene().addChild(node).addChild(document.createNode('Eye').setCamera(document.createCamera()))
    const sampler = document
      .createAnimationSampler()
      .setInterpolation('CUBICSPLINE')
      .setInput(accessor('SCALAR', [0, 1]))
    sampler.setOutput(
      accessor(
        'VEC3',
        Array.from({ length: 18 }, (_, i) => i % 5),
      ),
    )
    const channel = document
      .createAnimationChannel()
      .setSampler(sampler)
      .setTargetNode(node)
      .setTargetPath('translation')
    document.createAnimation('Bob').addSampler(sampler).addChannel(channel)
    const { json: original, resources } = await io.writeJSON(document, { basename: 'a' })
    delete resources['gone.png']
    original.extensionsUsed.push('ACME_sparkle')

    const at = scratch({ 'a.gltf': JSON.stringify(original), ...resources })
    const { json } = await expectFaithful(at('a.gltf'), at('a.glb'))
    expect(json).toMatchObject({
      nodes: [{ extras: { health: 3 } }, { camera: 0 }],
      materials: [{ extensions: { KHR_materials_clearcoat: { clearcoatFactor: 0.5 } } }],
      animations: [{ samplers: [{ interpolation: 'CUBICSPLINE' }] }],
      images: [{ name: 'there.png' }],
    })
    expect((await footlight('convert', at('a.gltf'), at('again.glb'))).err).toMatch(/gone\.png.*\n.*ACME_sparkle.*\n$/)
    expect(readFileSync(at('again.glb'))).toEqual(readFileSync(at('a.glb')))
  })
})

describe('a scene', () => {
  function sail(material = new THREE.MeshStandardMaterial(), Kind = THREE.Mesh) {
    const geometry = new THREE.BufferGeometry().setIndex([0, 1, 2])
    geometry.setAttribute('position', new THREE.Float32BufferAttribute([0, 0, 0, 1, 0, 0, 0, 1, 0], 3))
    return Object.assign(new Kind(geometry, material), { name: 'Sail' })
  }
  const set = (mesh, name, values) =>
    mesh.geometry.setAttribute(name, new THREE.Float32BufferAttribute(values, values.length / 3))

  async function write(nodes, clips = [], files = { warn: () => {} }) {
    const model = { scene: new THREE.Group().add(...nodes), clips }
    const bytes = await writeGlb(fromScene(model, files), files.warn)
    await expectValid(bytes)
    return { model, bytes, root: (await io.readBinary(bytes)).getRoot() }
  }

  test('keeps morph targets, by name and as they are animated', async () => {
    const mesh = sail()
    const full = Object.assign(new THREE.Float32BufferAttribute([0, 0, 0, 1, 0, 0, 0, 1, 2], 3), { name: 'Full' })
    mesh.geometry.morphAttributes.position = [full]
    mesh.updateMorphTargets()
    const fill = new THREE.NumberKeyframeTrack('Sail.morphTargetInfluences', [0, 1, 2, 3], [0, 1, 1, 1])
    const { model, bytes } = await write([mesh], [new THREE.AnimationClip('Fill', 4, [fill])])
    const after = await readModelData(bytes)
    expectSamePoses(model, after)
    expect(after.scene.getObjectByName('Sail').morphTargetDictionary).toEqual({ Full: 0 })
  })

  test('is valid, whatever its weights, normals, colours, keys and skeleton', async () => {
    const numbers = (length, each = fc.oneof(fc.constant(0), fc.float({ min: -2, max: 2 }))) =>
      fc.array(each, { minLength: length, maxLength: length })
    const parts = [numbers(12, fc.nat(2)), numbers(12), numbers(9), numbers(3), numbers(12)]
    const check = async (joints, weights, vectors, times, turns) => {
      const mesh = sail(new THREE.MeshStandardMaterial({ vertexColors: true }), THREE.SkinnedMesh)
      const bones = ['A', 'B', 'Loose'].map((name) => Object.assign(new THREE.Bone(), { name }))
      mesh.bind(new THREE.Skeleton([bones[0], bones[1], bones[0]]))
      for (const [name, values] of Object.entries({
        skinIndex: joints,
        skinWeight: weights,
        normal: vectors,
        color: vectors,
      }))
        set(mesh, name, values)
      const turn = new THREE.QuaternionKeyframeTrack('A.quaternion', times, turns)
      await write(
        [mesh, ...bones, new THREE.Mesh()],
        [new THREE.AnimationClip('Turn', -1, [turn]), new THREE.AnimationClip('Empty', 0, [])],
      )
    }
    await fc.assert(fc.asyncProperty(...parts, check), { seed: 1, numRuns: 40 })
  })

  test('a lost normal takes the direction of its face', async () => {
    const mesh = sail()
    set(mesh, 'normal', [0, 0, 0, 0, 3, 0, 0, 0, 1])
    const [primitive] = (await write([mesh])).root.listMeshes()[0].listPrimitives()
    expect([...primitive.getAttribute('NORMAL').getArray()]).toEqual([0, 0, 1, 0, 1, 0, 0, 0, 1])
  })

  test.each([
    [-1, [128, 200, 230, 255]],
    [1, [128, 55, 230, 255]],
  ])('a normal map drawn with a Y scale of %i ends with its green pointing up', async (y, pixel) => {
    const files = new DiskSource({ path: 'a' })
    const normalMap = await files.decode(new Uint8Array(png(1, [128, 200, 230, 255])).buffer)
    const material = new THREE.MeshStandardMaterial({ normalMap, normalScale: new THREE.Vector2(1, y) })
    const { root, bytes } = await write([sail(material)], [], files)
    expect(pixelsOf(root.listTextures()[0])).toEqual(pixel)
    expect((await readModelData(bytes)).scene.getObjectByName('Sail').material.normalScale.y).toBe(-1)
  })

  test('has the maps that glTF lacks drawn into those that it has', async () => {
    const files = new DiskSource({ path: 'a', warn: (message) => expect.unreachable(message) })
    const texture = (file) => files.decode(new Uint8Array(file).buffer)
    const greys = (width, ...levels) => texture(png(width, ...levels.map((level) => [level, level, level, 255])))
    const material = new THREE.MeshStandardMaterial({
      map: await texture(JPEG),
      alphaMap: await greys(2, 0, 90),
      roughnessMap: await greys(1, 40),
      metalnessMap: await greys(1, 50),
      bumpMap: await greys(3, 0, 0, 255),
      bumpScale: 2,
      emissive: 'red',
      emissiveIntensity: 4,
    })
    material.map.repeat.set(2, 3)
    const [written] = (await write([sail(material)], [], files)).root.listMaterials()
    expect(pixelsOf(written.getBaseColorTexture())).toEqual([200, 200, 200, 0, 200, 200, 200, 90])
    expect(pixelsOf(written.getMetallicRoughnessTexture())).toEqual([255, 40, 50, 255])
    // Ground that rises to the right at 45° faces left.
    expect(pixelsOf(written.getNormalTexture()).slice(4, 7)).toEqual([37, 128, 218])
    expect(written.getBaseColorTextureInfo().getExtension('KHR_texture_transform').getScale()).toEqual([2, 3])
    expect(written.getExtension('KHR_materials_emissive_strength').getEmissiveStrength()).toBe(4)
  })
})
