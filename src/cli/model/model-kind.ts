import { modelFormat } from '../../formats/model-format.js'
import type { FileKind } from '../file-kind.js'

const GLTF_KEY = /^glTF|"(asset|accessors|bufferViews|buffers)"\s*:/
const OBJ_VERTEX = /^[ \t]*v([ \t]+[-+]?[.\d]\S*){3}/m

/** Stricter than a game need be, since a folder also holds JSON and notes that are no models. */
function recognises(start: Uint8Array): boolean {
  const format = modelFormat(start)
  if (format !== 'gltf' && format !== 'obj') return format !== undefined
  // Without its zeros, UTF-16 reads as ASCII does.
  const text = new TextDecoder().decode(start).replaceAll('\0', '')
  return (format === 'gltf' ? GLTF_KEY : OBJ_VERTEX).test(text)
}

/** The work is imported when it is needed, so that `--help` does not wait for three. */
export const MODEL: FileKind = {
  extensions: ['.glb', '.gltf', '.fbx', '.obj', '.x'],
  outputs: ['.glb'],
  recognises,
  inspect: async (input) => (await import('./inspect-model.js')).inspectModel(input),
  convert: async (input) => (await import('./convert-model.js')).convertModel(input),
}
