import { LoaderUtils, type Texture } from 'three'
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { toError } from '../../formats/describe.js'
import type { Model, ModelSource } from '../model.js'

interface Json {
  buffers: { uri?: string }[]
  images: { uri?: string; bufferView?: number }[]
}

const GLB_HEADER_BYTES = 12

/** Sends the files that a glTF names through the engine's reader, which works in Node and needs no blob URLs. */
function readThroughEngine(parser: GLTFParser, context: ModelSource): GLTFLoaderPlugin {
  const json = parser.json as Json
  const read = async (uri: string): Promise<ArrayBuffer> => {
    const url = LoaderUtils.resolveURL(uri, LoaderUtils.extractUrlBase(context.url))
    return context.read(url).catch((error: unknown) => {
      throw new Error(`it names "${url.slice(0, 200)}", but ${toError(error).message}`)
    })
  }
  const loadBuffer = parser.loadBuffer.bind(parser)
  parser.loadBuffer = (index) => {
    const { uri } = json.buffers[index]
    return uri === undefined ? loadBuffer(index) : read(uri)
  }
  const decode = async (index: number): Promise<Texture> => {
    const { uri = '', bufferView } = json.images[index]
    try {
      const data = await (bufferView === undefined
        ? read(uri)
        : (parser.getDependency('bufferView', bufferView) as Promise<ArrayBuffer>))
      return await context.decode(data)
    } catch (error) {
      context.warn(`image ${index} is left out: ${toError(error).message}.`)
      throw error
    }
  }
  const images = new Map<number, Promise<Texture>>()
  parser.loadImageSource = async (index) => {
    if (!images.has(index)) images.set(index, decode(index))
    return (await images.get(index)!).clone()
  }
  return { name: 'footlight_files' }
}

function checkContainer(data: ArrayBuffer): void {
  const start = new TextDecoder().decode(data.slice(0, 256))
  if (!start.startsWith('glTF')) {
    if (!start.trimStart().startsWith('{')) throw new Error('it is neither glTF nor GLB. Export it as glTF 2.0')
    return
  }
  const declared = data.byteLength < GLB_HEADER_BYTES ? GLB_HEADER_BYTES : new DataView(data).getUint32(8, true)
  if (declared > data.byteLength) {
    throw new Error(`it is cut short at byte ${data.byteLength} of ${declared}. Copy or export it again`)
  }
}

export async function readGltf(data: ArrayBuffer, context: ModelSource): Promise<Model> {
  checkContainer(data)
  const loader = new GLTFLoader().register((parser) => readThroughEngine(parser, context))
  const { scene, animations } = await loader.parseAsync(data, '')
  if (!scene) throw new Error('it has no scene. Export it with the objects selected')
  return { scene, clips: animations }
}
