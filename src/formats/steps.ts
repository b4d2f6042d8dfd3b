/** Work that yields wherever it can be put down. */
export type Steps<T = void> = Generator<void, T>

/** Does all the steps at once. */
export function finish<T>(steps: Iterator<unknown, T>): T {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}

/** Works through `count` items, `length` in a step. The loop is `work`'s own, since one inside a generator runs more slowly. */
export function* inRanges(count: number, length: number, work: (from: number, to: number) => void): Steps {
  for (let from = 0; from < count; from += length) {
    if (from > 0) yield
    work(from, Math.min(from + length, count))
  }
}

/** Tells a parser when to yield: each time that it has gone `length` further into its file. */
export class Stride {
  private end: number

  constructor(private readonly length: number) {
    this.end = length
  }

  endsAt(at: number): boolean {
    if (at < this.end) return false
    this.end = at + this.length
    return true
  }
}
