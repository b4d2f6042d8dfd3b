import { readModel } from '../../assets/read-model.js'
import { modelFormat } from '../../formats/model-format.js'
import type { Input } from '../file-kind.js'
import { fromGltf } from '../glb/from-gltf.js'
import { fromScene } from '../glb/from-scene.js'
import { writeGlb } from '../glb/write-glb.js'
import { DiskSource } from './disk-source.js'

export async function convertModel(input: Input): Promise<Uint8Array> {
  const source = new DiskSource(input)
  const model = await readModel(input.data, source)
  // A glTF holds more than three keeps of it, so its model serves only to check it and to warn.
  const isGltf = modelFormat(new Uint8Array(input.data)) === 'gltf'
  return writeGlb(isGltf ? await fromGltf(input.data, source) : fromScene(model, source), source.warn)
}
