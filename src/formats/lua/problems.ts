export interface Problem {
  readonly level: 'error' | 'warning'
  /** Starts with `file:line:column`. */
  readonly message: string
}

const MOST_PROBLEMS = 1000

/** Ends the reading, after its cause has been recorded. */
export class GaveUp extends Error {}

/** Gathers what is wrong with a text, by offsets into it. */
export class Problems {
  errors = 0
  private readonly found: (Problem & { at: number })[] = []
  private lineStarts: number[] | undefined

  constructor(
    private readonly file: string,
    readonly text: string,
  ) {}

  /** False once no more are kept, so that none need be worded. */
  get takesWarnings(): boolean {
    return this.found.length - this.errors < MOST_PROBLEMS
  }

  error(at: number, cause: string): void {
    if (this.errors === MOST_PROBLEMS) this.giveUp(at, `there are over ${MOST_PROBLEMS} errors, so reading stops here.`)
    this.add('error', at, cause)
  }

  warn(at: number, cause: string): void {
    if (this.takesWarnings) this.add('warning', at, cause)
  }

  giveUp(at: number, cause: string): never {
    this.add('error', at, cause)
    throw new GaveUp(cause)
  }

  /** In the order of the text. */
  list(): Problem[] {
    return this.found.toSorted((a, b) => a.at - b.at).map(({ level, message }) => ({ level, message }))
  }

  placeOf(at: number): string {
    const starts = (this.lineStarts ??= [
      0,
      ...Array.from(this.text.matchAll(/\r\n?|\n\r?/g), (end) => end.index + end[0].length),
    ])
    let [line, high] = [0, starts.length - 1]
    while (line < high) {
      const middle = (line + high + 1) >> 1
      if (starts[middle] <= at) line = middle
      else high = middle - 1
    }
    return `${this.file}:${line + 1}:${at - starts[line] + 1}`
  }

  private add(level: Problem['level'], at: number, cause: string): void {
    if (level === 'error') this.errors++
    this.found.push({ level, at, message: `${this.placeOf(at)} ${cause}` })
  }
}
