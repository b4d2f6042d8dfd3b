import type { Texture } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { toError } from '../../formats/describe.js'
import { checkParts } from '../../formats/gltf/check-parts.js'
import { checkShape } from '../../formats/gltf/check-shape.js'
import { checkSizes } from '../../formats/gltf/check-sizes.js'
import { openContainer } from '../../formats/gltf/container.js'
import { isBare } from '../../formats/gltf/is-bare.js'
import { damaged, meshoptOf, primitivesOf, type Gltf } from '../../formats/gltf/json.js'
import { simplify } from '../../formats/gltf/simplify.js'
import { ModelFiles } from '../model-files.js'
import type { Model, ModelSource } from '../model.js'
import { atOnce, type Pace } from '../pace.js'
import { Accessors } from './accessors.js'
import { dropIdlePlugins, nameUniquely, supplyAccessors, supplyImages } from './adapt-parser.js'
import { buildBare } from './bare-scene.js'
import { checkJoints } from './check-geometry.js'
import { readBuffers, readUri, shownUri } from './named-files.js'

/** The bytes of each buffer view. A decoder is downloaded only by a file that needs it. */
export async function unpackViews(
  json: Gltf,
  buffers: (Uint8Array | undefined)[],
  source: ModelSource,
): Promise<Uint8Array[]> {
  const views = await Promise.all(
    (json.bufferViews ?? []).map(async (view, i) => {
      const meshopt = meshoptOf(view)
      const { buffer, byteOffset = 0, byteLength } = meshopt ?? view
      const bytes = buffers[buffer]!.subarray(byteOffset, byteOffset + byteLength)
      delete view.extensions
      return meshopt ? (await import('./meshopt.js')).decodeMeshopt(bytes, meshopt, `bufferViews[${i}]`) : bytes
    }),
  )
  if (primitivesOf(json).some(([{ extensions }]) => extensions?.KHR_draco_mesh_compression)) {
    await (await import('./draco.js')).expandDraco(json, views, source.renderer)
    checkParts(json)
  }
  return views
}

function imageLoader({ images = [] }: Gltf, views: Uint8Array[], source: ModelSource, files: ModelFiles) {
  const contents = new Map<string | number, Promise<ArrayBuffer | null>>()
  const read = async (place: string | number, index: number): Promise<ArrayBuffer | null> => {
    if (typeof place === 'number') return views[place].slice().buffer
    return readUri(place, source, files).catch((error: unknown) => {
      const name = place === '' || place.startsWith('data:') ? `in images[${index}]` : shownUri(place)
      source.warn(`the texture ${name} is left out: ${toError(error).message}.`)
      return null
    })
  }
  return async (index: number): Promise<Texture | null> => {
    const { name, uri = '', bufferView } = images[index]
    const place = bufferView ?? uri
    if (!contents.has(place)) contents.set(place, read(place, index))
    const data = await contents.get(place)
    const label = uri && !uri.startsWith('data:') ? uri : name || `images[${index}]`
    const texture = data ? await files.embedded(data, label, 'data') : null
    // A glTF's samplers say how it is filtered.
    if (texture) texture.anisotropy = 1
    return texture
  }
}

/** Copies and checks the arrays one at a time. Building the scene would otherwise do them all in one go. */
async function loadAhead({ accessors = [] }: Gltf, arrays: Accessors, pace: Pace): Promise<void> {
  // A bad one fails again when something uses it.
  for (let i = 0; i < accessors.length; i++) await pace(() => arrays.get(i)).catch(() => {})
  await pace(() => {}, true)
}

async function buildWithThree(
  json: Gltf,
  arrays: Accessors,
  loadImage: (index: number) => Promise<Texture | null>,
): Promise<Model> {
  const loader = new GLTFLoader().register((parser) => {
    supplyAccessors(parser, arrays)
    supplyImages(parser, loadImage)
    nameUniquely(parser)
    dropIdlePlugins(parser)
    return { name: 'footlight' }
  })
  // The loader takes parsed JSON too, which its types do not say.
  const { scene, animations } = await loader.parseAsync(json as unknown as string, '')
  return { scene, clips: animations }
}

/** Checks and unpacks the file itself. Unless it is bare, three's loader then builds the scene from plain glTF. */
export async function readGltf(data: ArrayBuffer, source: ModelSource): Promise<Model> {
  const { pace = atOnce } = source
  const { json, binary } = await pace(() => openContainer(data), true)
  checkShape(json)
  const files = new ModelFiles(source)
  const buffers = await readBuffers(json, binary, (uri) => readUri(uri, source, files))
  await pace(() => checkSizes(json, buffers))
  await pace(() => checkParts(json))
  const views = await pace(() => unpackViews(json, buffers, source))
  simplify(json, source.renderer !== null)
  const arrays = new Accessors(json, views)
  try {
    if (source.pace) await loadAhead(json, arrays, source.pace)
    const { scene, clips } = isBare(json)
      ? buildBare(json, arrays)
      : await buildWithThree(json, arrays, imageLoader(json, views, source, files))
    scene.traverse(checkJoints)
    return { scene, clips: clips.filter(({ tracks }) => tracks.length > 0) }
  } catch (error) {
    if (error instanceof Error && error.name === 'Error' && !error.message.startsWith('THREE')) throw error
    return damaged(`it breaks a rule of glTF (${toError(error).message}), which Khronos's validator will place`)
  }
}
