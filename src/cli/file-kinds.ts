import { extname } from 'node:path'
import { whyNoModel } from '../formats/model-format.js'
import type { FileKind, Input, LateCheck, Reference } from './file-kind.js'
import { readWhole } from './files.js'
import type { GameModule } from './game-module.js'
import { GRAPH } from './graph/graph-kind.js'
import { LEVEL } from './level/level-kind.js'
import { MODEL } from './model/model-kind.js'

const KINDS: readonly FileKind[] = [MODEL, LEVEL, GRAPH]

/** How much of a file's start decides its kind. */
export const START_BYTES = 65_536

export const kindOf = (path: string, start: Uint8Array): FileKind | undefined =>
  KINDS.find((kind) => kind.recognises(start)) ??
  KINDS.find(({ extensions }) => extensions.includes(extname(path).toLowerCase()))

export interface Opened {
  readonly kind: FileKind
  readonly input: Input
  /** These grow as the kind works on the input. */
  readonly warnings: ReadonlySet<string>
  readonly pathsRead: ReadonlySet<string>
  readonly references: readonly Reference[]
  readonly lateChecks: readonly LateCheck[]
}

/** `expected` is the kind of a file that neither its content nor its name gives away. */
export async function openFile(path: string, game: GameModule = {}, expected?: FileKind): Promise<Opened> {
  const warnings = new Set<string>()
  const pathsRead = new Set<string>()
  const read = (each: string): Promise<ArrayBuffer> => {
    pathsRead.add(each)
    return readWhole(each)
  }
  const data = await read(path)
  const start = new Uint8Array(data).subarray(0, START_BYTES)
  const kind =
    kindOf(path, start) ??
    expected ??
    KINDS.find((each) => each.sharedExtensions?.includes(extname(path).toLowerCase()))
  if (!kind)
    throw new Error(
      `${whyNoModel(start)}. If it is a navigation graph, end its name in .lua or .nav, and if a level, in .xml or .scene`,
    )
  const references: Reference[] = []
  const warn = (message: string): void => void warnings.add(message)
  const refer = (reference: Reference): void => void references.push(reference)
  const lateChecks: LateCheck[] = []
  const defer = (check: LateCheck): void => void lateChecks.push(check)
  return { kind, input: { path, data, game, read, warn, refer, defer }, warnings, pathsRead, references, lateChecks }
}
