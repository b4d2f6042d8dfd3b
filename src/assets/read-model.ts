import { modelFormat, whyNoModel, type ModelFormat } from '../formats/model-format.js'
import type { Model, ModelReader, ModelSource } from './model.js'

/** A game downloads only the readers that its files need. */
const READERS: Record<ModelFormat, () => Promise<ModelReader>> = {
  x: async () => (await import('./x/read-x.js')).readX,
  fbx: async () => (await import('./fbx/read-fbx.js')).readFbx,
  gltf: async () => (await import('./gltf/read-gltf.js')).readGltf,
  obj: async () => (await import('./obj/read-obj.js')).readObj,
}

/** Reads a model of any format, which it finds from the content. */
export async function readModel(data: ArrayBuffer, source: ModelSource): Promise<Model> {
  const bytes = new Uint8Array(data)
  const format = modelFormat(bytes)
  if (!format) throw new Error(whyNoModel(bytes))
  const read = await READERS[format]()
  return read(data, source)
}
