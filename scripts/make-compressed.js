// Writes tests/compressed/: one textured knot, plain and in each compression. The encoders are not kept installed:
//   npm install --no-save draco3d meshoptimizer ktx2-encoder && node scripts/make-compressed.js
import { Document, NodeIO } from '@gltf-transform/core'
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRTextureBasisu,
} from '@gltf-transform/extensions'
import draco from 'draco3d'
import { encodeToKTX2 } from 'ktx2-encoder'
import { MeshoptEncoder } from 'meshoptimizer'
import { mkdirSync, writeFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import { TorusKnotGeometry } from 'three'

const FOLDER = 'tests/compressed'

/** An image with no symmetry, so that any flip or turn shows. */
function paint(size, alpha = () => 255) {
  const png = new PNG({ width: size, height: size })
  for (let i = 0; i < size * size; i++) {
    const [u, v] = [(i % size) / size, Math.floor(i / size) / size]
    png.data.set([u < 0.25 ? 230 : 60, v < 0.375 ? 200 : 50, u < 0.5 || v < 0.5 ? 70 : 220, alpha(u)], i * 4)
  }
  return PNG.sync.write(png)
}

const toKtx2 = (png, options) =>
  encodeToKTX2(png, { imageDecoder: async (file) => PNG.sync.read(Buffer.from(file)), ...options })

await MeshoptEncoder.ready
const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder })

async function writeKnot(name, image, extension) {
  const document = new Document()
  if (extension) document.createExtension(extension).setRequired(true)
  const buffer = document.createBuffer()
  const accessor = (type, { array }) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer)
  const { attributes, index } = new TorusKnotGeometry(1, 0.4, 24, 6)
  const texture = document
    .createTexture()
    .setImage(image)
    .setMimeType(extension === KHRTextureBasisu ? 'image/ktx2' : 'image/png')
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', attributes.position))
    .setAttribute('NORMAL', accessor('VEC3', attributes.normal))
    .setAttribute('TEXCOORD_0', accessor('VEC2', attributes.uv))
    .setIndices(accessor('SCALAR', index))
    .setMaterial(document.createMaterial().setBaseColorTexture(texture).setMetallicFactor(0))
  document.createScene().addChild(document.createNode('knot').setMesh(document.createMesh().addPrimitive(primitive)))
  await io.write(`${FOLDER}/${name}.glb`, document)
}

const png = paint(64)
const ETC1S = { isUASTC: false, qualityLevel: 255 }
const clearRight = (u) => (u < 0.5 ? 255 : 0)
mkdirSync(FOLDER, { recursive: true })
await writeKnot('plain', png)
await writeKnot('draco', png, KHRDracoMeshCompression)
await writeKnot('meshopt', png, EXTMeshoptCompression)
await writeKnot('etc1s', await toKtx2(png, ETC1S), KHRTextureBasisu)
await writeKnot('uastc', await toKtx2(png), KHRTextureBasisu)
writeFileSync(`${FOLDER}/paint.png`, png)
writeFileSync(`${FOLDER}/paint.ktx2`, await toKtx2(png))
writeFileSync(`${FOLDER}/odd-etc1s.ktx2`, await toKtx2(paint(30, clearRight), ETC1S))
writeFileSync(`${FOLDER}/odd-uastc.ktx2`, await toKtx2(paint(30, clearRight)))
