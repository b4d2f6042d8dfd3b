import type { Document, GLTF, JSONDocument } from '@gltf-transform/core'
import { ALL_EXTENSIONS } from '@gltf-transform/extensions'
import { readBuffers, readUri } from '../../assets/gltf/named-files.js'
import { unpackViews } from '../../assets/gltf/read-gltf.js'
import { ModelFiles } from '../../assets/model-files.js'
import type { ModelSource } from '../../assets/model.js'
import { toError } from '../../formats/describe.js'
import { rootsOf } from '../../formats/gltf/check-parts.js'
import { openContainer } from '../../formats/gltf/container.js'
import { damaged, type Gltf } from '../../formats/gltf/json.js'
import { createIo } from './write-glb.js'

type Resources = JSONDocument['resources']

/** These are undone here, or follow from the images' content when the file is written. */
const PACKINGS = /_(draco_mesh|meshopt)_compression$|_texture_(basisu|webp|avif|dds)$/

/** Gives each view a buffer of its own. */
function placeViews(json: Gltf, views: Uint8Array[], resources: Resources): void {
  json.buffers = views.map((view, i) => {
    resources[`view${i}`] = view as Resources[string]
    return { uri: `view${i}`, byteLength: view.length }
  })
  json.bufferViews = json.bufferViews?.map(({ byteStride }, i) => ({
    buffer: i,
    byteLength: views[i].length,
    byteStride,
  }))
}

/** An image that a game would leave out gets no bytes, and is dropped when the file is written. */
async function placeImages(json: Gltf, views: Uint8Array[], source: ModelSource, resources: Resources): Promise<void> {
  const files = new ModelFiles(source)
  const images = [...(json.images ?? []), {}]
  for (const texture of json.textures ?? []) {
    const others = Object.values(texture.extensions ?? {}).map((extension) => extension?.source)
    texture.source ??= others.find((each) => each !== undefined) ?? images.length - 1
    delete texture.extensions
  }
  json.images = []
  for (const [i, { uri = '', bufferView, ...image }] of images.entries()) {
    const read = async (): Promise<ArrayBuffer> => {
      const data = bufferView === undefined ? await readUri(uri, source, files) : views[bufferView].slice().buffer
      await source.decode(data)
      return data
    }
    resources[`image${i}`] = new Uint8Array(await read().catch(() => new ArrayBuffer(0)))
    json.images.push({ name: uri.startsWith('data:') ? '' : uri.split(/[\\/]/).pop(), ...image, uri: `image${i}` })
  }
}

function declareExtensions(json: Gltf, source: ModelSource): void {
  const known = new Set(ALL_EXTENSIONS.map(({ EXTENSION_NAME }) => EXTENSION_NAME))
  const text = JSON.stringify(json)
  // Exporters forget to declare some that they use.
  const used = new Set([...(json.extensionsUsed ?? []), ...[...known].filter((name) => text.includes(`"${name}":`))])
  const wanted = [...used].filter((name) => !PACKINGS.test(name))
  for (const name of wanted) if (!known.has(name)) source.warn(`the extension "${name}" is not known, and is left out.`)
  const kept = wanted.filter((name) => known.has(name))
  json.extensionsUsed = kept
  json.extensionsRequired = json.extensionsRequired?.filter((name) => kept.includes(name))
}

/** Opens a glTF that `readModel` has accepted, with all that it holds, decompressed. */
export async function fromGltf(data: ArrayBuffer, source: ModelSource): Promise<Document> {
  const container = await openContainer(data)
  const json = container.json as Gltf
  const files = new ModelFiles(source)
  const views = await unpackViews(
    json,
    await readBuffers(json, container.binary, (uri) => readUri(uri, source, files)),
    source,
  )
  const resources: Resources = {}
  placeViews(json, views, resources)
  await placeImages(json, views, source, resources)
  declareExtensions(json, source)
  if (!json.scenes?.length) json.scenes = [{ nodes: rootsOf(json) }]
  json.scene ??= 0
  json.asset.version = '2.0'
  // A game never looks at some parts, such as other scenes, so they have not been checked.
  return createIo()
    .readJSON({ json: json as GLTF.IGLTF, resources })
    .catch((error: unknown) =>
      damaged(`it breaks a rule of glTF (${toError(error).message}), which Khronos's validator will place`),
    )
}
