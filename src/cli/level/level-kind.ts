import { levelFormat } from '../../level/read-format.js'
import type { FileKind } from '../file-kind.js'

/** Levels, scene settings and worlds. */
export const LEVEL: FileKind = {
  extensions: [],
  sharedExtensions: ['.xml', '.scene'],
  outputs: ['.xml'],
  // Its paths would name the models as they were before they were converted.
  convertsAlone: true,
  recognises: (start) => levelFormat(start) !== undefined,
  inspect: async (input) => (await import('./inspect-level.js')).inspectLevel(input),
  convert: async (input, _extension, to) => (await import('./level-files.js')).convertLevel(input, to),
  check: async (input) => (await import('./level-files.js')).checkLevel(input),
}
