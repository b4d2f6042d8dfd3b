import type { Phase, Task } from './task.js'

/** A part of a frame: a phase of the tasks, polling devices, React's commit, or the draw. */
export type Section = Phase | 'input' | 'commit' | 'draw'

/** What the frame loop tells a profiler. */
export interface Probe {
  /** The time from now on belongs to this section, or to none. Returns the one that it belonged to until now. */
  enter(section: Section | undefined): Section | undefined
  beforeTask(): void
  afterTask(task: Task, phase: Phase): void
  afterTick(): void
  afterFrame(): void
}

/** How long one file took. */
export interface LoadTiming {
  readonly url: string
  /** `model`, `texture`, `sound`, `level` and so on. */
  readonly kind: string
  /** From the request until it was ready to use. */
  readonly ms: number
  /** The part of `ms` that it, or a file that it names, was being read. The rest is decoding. */
  readonly readMs: number
  /** With the files that it names. */
  readonly bytes: number
  readonly failed: boolean
  /** The tick at which it was asked for. */
  readonly tick: number
}

/** How long one shader program took. */
export interface CompileTiming {
  /** The material's name, or else its type. */
  readonly material: string
  /** The name of the object that first needed it, or of the nearest named one above. */
  readonly object: string
  /** How long it held up the main thread. */
  ms: number
  /** How long the driver worked on it meanwhile, where the browser compiles in parallel. */
  backgroundMs: number
  /** Whether a draw had to compile it, as against its being prepared ahead. */
  readonly inDraw: boolean
  readonly tick: number
}

const MOST_KEPT = 1000

/** The latest loads and compiles. They are always kept, since most happen before any tool is opened. */
export class Timings {
  readonly loads: LoadTiming[] = []
  readonly compiles: CompileTiming[] = []
  /** All the time for which compiling has held up the main thread. */
  compileMs = 0
  /** Set while a profiler listens. */
  probe: Probe | undefined

  addLoad(load: LoadTiming): void {
    if (this.loads.push(load) > MOST_KEPT) this.loads.shift()
  }

  addCompile(compile: CompileTiming): void {
    this.compileMs += compile.ms
    if (this.compiles.push(compile) > MOST_KEPT) this.compiles.shift()
  }
}
