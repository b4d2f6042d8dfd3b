import type { Problem } from '../formats/lua/problems.js'

/** A file that a command was given. */
export interface Input {
  readonly path: string
  readonly data: ArrayBuffer
  /** Reads a file that this one names. */
  read(path: string): Promise<ArrayBuffer>
  warn(message: string): void
}

export interface Inspection {
  /** What `--json` prints. */
  readonly json: { readonly kind: string }
  /** What the file is, in a few words. */
  readonly title: string
  readonly lines: readonly string[]
}

/** One kind of file that the commands take. What its functions throw continues `Could not read "…": `. */
export interface FileKind {
  /** In lower case. They claim a file whose content is too damaged to recognise. */
  readonly extensions: readonly string[]
  /** Those that other files have too. They claim a file that is named, and none that is found in a folder. */
  readonly sharedExtensions?: readonly string[]
  /** The extensions of what `convert` can make. A folder gets the first. */
  readonly outputs: readonly string[]
  recognises(start: Uint8Array): boolean
  inspect(input: Input): Promise<Inspection>
  convert(input: Input, extension: string): Promise<Uint8Array>
  /** Lists every problem. A kind without it is checked by inspecting it. */
  check?(input: Input): Promise<Problem[]>
}
