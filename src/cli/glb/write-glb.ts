import {
  Logger,
  NodeIO,
  Root,
  VertexLayout,
  type Document,
  type JSONDocument,
  type Property,
  type Texture,
} from '@gltf-transform/core'
import { ALL_EXTENSIONS, EXTTextureAVIF, EXTTextureWebP, KHRTextureBasisu } from '@gltf-transform/extensions'
import { reasonOf } from '../files.js'
import { floatsOf } from './accessors.js'
import { compact } from './compact.js'
import { mendAnimation, mendRotation, mendSkin, shareKeys } from './mend-rigs.js'
import { mendVertices } from './mend-vertices.js'
import { decodePicture, encodePng, imageType } from './rasters.js'

type Warn = (message: string) => void

const IMAGE_EXTENSIONS = { 'image/webp': EXTTextureWebP, 'image/avif': EXTTextureAVIF, 'image/ktx2': KHRTextureBasisu }

class CompactIo extends NodeIO {
  override async writeJSON(...given: Parameters<NodeIO['writeJSON']>): Promise<JSONDocument> {
    const written = await super.writeJSON(...given)
    compact(written.json)
    return written
  }
}

/** Attributes lie apart, since three hands such a buffer to the GPU as it is. */
export const createIo = (): NodeIO =>
  new CompactIo()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .setVertexLayout(VertexLayout.SEPARATE)
    .registerExtensions(ALL_EXTENSIONS)

const isUnused = (property: Property): boolean => property.listParents().every((parent) => parent instanceof Root)

function mendImage(texture: Texture, warn: Warn): void {
  const file = texture.getImage()
  if (!file?.length || isUnused(texture)) return texture.dispose()
  try {
    if (!imageType(file)) texture.setImage(encodePng(decodePicture(file)))
    texture.setMimeType(imageType(file) ?? 'image/png').setURI('')
  } catch (error) {
    warn(`the texture "${texture.getName()}" is left out: ${reasonOf(error)}.`)
    texture.dispose()
  }
}

function mendImages(document: Document, warn: Warn): void {
  for (const texture of document.getRoot().listTextures()) mendImage(texture, warn)
  const types = new Set(
    document
      .getRoot()
      .listTextures()
      .map((texture) => texture.getMimeType()),
  )
  for (const [type, Extension] of Object.entries(IMAGE_EXTENSIONS)) {
    if (types.has(type)) document.createExtension<InstanceType<typeof Extension>>(Extension).setRequired(true)
    else document.disposeExtension(Extension.EXTENSION_NAME)
  }
}

function mendNumbers(document: Document, warn: Warn): void {
  for (const floats of document.getRoot().listAccessors().map(floatsOf)) {
    if (!floats || floats.every(Number.isFinite)) continue
    floats.forEach((value, i) => (floats[i] = Number.isFinite(value) ? value : 0))
    warn('some of its numbers are not finite, and are written as 0.')
  }
}

/** glTF allows no mesh without vertices, and no skin on a mesh without weights. */
function dropEmptyMeshes(root: Root): void {
  for (const mesh of root.listMeshes()) {
    for (const primitive of mesh.listPrimitives()) {
      if (!primitive.getAttribute('POSITION')?.getCount() || primitive.getIndices()?.getCount() === 0)
        primitive.dispose()
    }
    if (mesh.listPrimitives().length === 0) mesh.dispose()
  }
  for (const node of root.listNodes()) {
    if (
      !node
        .getMesh()
        ?.listPrimitives()
        .some((primitive) => primitive.getAttribute('JOINTS_0'))
    )
      node.setSkin(null)
  }
}

/** Writes one self-contained GLB, first mending what the specification forbids and real files do. */
export function writeGlb(document: Document, warn: Warn): Promise<Uint8Array> {
  const root = document.getRoot()
  mendImages(document, warn)
  mendNumbers(document, warn)
  dropEmptyMeshes(root)
  root.listNodes().forEach(mendRotation)
  root.listAnimations().forEach(mendAnimation)
  shareKeys(root.listAnimations())
  for (const skin of root.listSkins()) mendSkin(document, skin)
  for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) mendVertices(document, primitive)

  for (const buffer of root.listBuffers()) buffer.dispose()
  for (const accessor of root.listAccessors().filter(isUnused)) accessor.dispose()
  if (root.listAccessors().length + root.listTextures().length > 0) {
    const buffer = document.createBuffer()
    for (const accessor of root.listAccessors()) accessor.setBuffer(buffer)
  }
  root.getAsset().generator = 'Footlight'
  return createIo().writeBinary(document)
}
