import type { Labelled } from '../../formats/x/objects.js'
import type { XFile } from '../../formats/x/parse-x.js'
import type { ModelSource } from '../model.js'

type Placed = Pick<Labelled, 'at'>

const MOST_WARNINGS = 10

/** Tells of what is wrong with a file, with its place. */
export class Report {
  private readonly warned = new Set<string>()

  constructor(
    private readonly places: XFile['places'],
    private readonly source: ModelSource,
  ) {}

  /** Each problem is told once, at its first place. */
  warn(problem: string, { at }: Placed): void {
    if (this.warned.has(problem) || this.warned.size >= MOST_WARNINGS) return
    this.warned.add(problem)
    this.source.warn(`at ${this.places.place(at)}, ${problem}.`)
  }

  fail(problem: string, { at }: Placed, fix?: string): never {
    return this.places.fail(problem, at, fix)
  }
}
