import { MeshoptDecoder as decoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { damaged, type Meshopt } from '../../formats/gltf/json.js'

/** Less than this is decoded in about the time that starting a worker takes from the main thread. */
const WORKER_BYTES = 2 * 2 ** 20

export async function decodeMeshopt(bytes: Uint8Array, meshopt: Meshopt, place: string): Promise<Uint8Array> {
  const { count, byteStride, mode, filter } = meshopt
  const inWorker = count * byteStride >= WORKER_BYTES && typeof Worker === 'function'
  if (inWorker) decoder.useWorkers(1)
  const decoding = decoder.decodeGltfBufferAsync(count, byteStride, bytes, mode, filter)
  // The worker finishes what it was sent, then closes itself.
  if (inWorker) decoder.useWorkers(0)
  return decoding.catch(() => damaged(`${place} does not decode as ${count} items of meshopt data`))
}
