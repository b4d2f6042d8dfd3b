import { extname } from 'node:path'
import { whyNoModel } from '../formats/model-format.js'
import type { FileKind, Input } from './file-kind.js'
import { readWhole } from './files.js'
import { GRAPH } from './graph/graph-kind.js'
import { MODEL } from './model/model-kind.js'

const KINDS: readonly FileKind[] = [MODEL, GRAPH]

/** How much of a file's start decides its kind. */
export const START_BYTES = 65_536

export const kindOf = (path: string, start: Uint8Array): FileKind | undefined =>
  KINDS.find((kind) => kind.recognises(start)) ??
  KINDS.find(({ extensions }) => extensions.includes(extname(path).toLowerCase()))

export interface Opened {
  readonly kind: FileKind
  readonly input: Input
  /** These two grow as the kind works on the input. */
  readonly warnings: ReadonlySet<string>
  readonly pathsRead: ReadonlySet<string>
}

export async function openFile(path: string): Promise<Opened> {
  const warnings = new Set<string>()
  const pathsRead = new Set<string>()
  const read = (each: string): Promise<ArrayBuffer> => {
    pathsRead.add(each)
    return readWhole(each)
  }
  const data = await read(path)
  const start = new Uint8Array(data).subarray(0, START_BYTES)
  const kind = kindOf(path, start) ?? KINDS.find((each) => each.sharedExtensions?.includes(extname(path).toLowerCase()))
  if (!kind) throw new Error(`${whyNoModel(start)}. If it is a navigation graph, end its name in .lua or .nav`)
  return { kind, input: { path, data, read, warn: (message) => void warnings.add(message) }, warnings, pathsRead }
}
