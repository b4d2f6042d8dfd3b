import type { FileType } from '../contracts/descriptions.js'
import type { Problem } from '../formats/lua/problems.js'
import type { GameModule } from './game-module.js'

/** A path in a file. `by` starts a sentence with its place. */
export interface Reference {
  readonly path: string
  readonly file: FileType
  readonly by: string
}

/** What a level may name in a model. */
export interface ModelNames {
  readonly clips: readonly string[]
  readonly nodes: readonly { readonly name: string; readonly isBone?: true }[]
}

/** Finds problems with the help of the models that a file names. `modelAt` gives nothing for one that was not read. */
export type LateCheck = (modelAt: (path: string) => ModelNames | undefined) => Problem[]

/** Several errors in one file. Each is a line that starts with its place. */
export class FileErrors extends Error {
  constructor(
    message: string,
    readonly lines: readonly string[],
  ) {
    super(message)
  }
}

export const linesOf = (error: unknown): readonly string[] => (error instanceof FileErrors ? error.lines : [])

/** A file that a command was given. */
export interface Input {
  readonly path: string
  readonly data: ArrayBuffer
  /** Reads a file that this one names. */
  read(path: string): Promise<ArrayBuffer>
  warn(message: string): void
  readonly game: GameModule
  /** Names a file that `check` should read too. */
  refer(reference: Reference): void
  /** Leaves a check until those files have been read. */
  defer(check: LateCheck): void
}

export interface Inspection {
  /** What `--json` prints. */
  readonly json: { readonly kind: string }
  /** What the file is, in a few words. */
  readonly title: string
  readonly lines: readonly string[]
  /** Where it is a model. */
  readonly names?: ModelNames
}

/** One kind of file that the commands take. What its functions throw continues `Could not read "…": `. */
export interface FileKind {
  /** In lower case. They claim a file whose content is too damaged to recognise. */
  readonly extensions: readonly string[]
  /** Those that other files have too. They claim a file that is named, and none that is found in a folder. */
  readonly sharedExtensions?: readonly string[]
  /** The extensions of what `convert` can make. A folder gets the first. */
  readonly outputs: readonly string[]
  /** Whether converting a folder passes over it. */
  readonly convertsAlone?: boolean
  recognises(start: Uint8Array): boolean
  inspect(input: Input): Promise<Inspection>
  convert(input: Input, extension: string, to: string): Promise<Uint8Array>
  /** Lists every problem. A kind without it is checked by inspecting it. */
  check?(input: Input): Promise<Problem[]>
}
