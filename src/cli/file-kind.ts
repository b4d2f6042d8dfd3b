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
  /** The extension of what `convert` makes. */
  readonly converted: string
  recognises(start: Uint8Array): boolean
  inspect(input: Input): Promise<Inspection>
  convert(input: Input): Promise<Uint8Array>
}
