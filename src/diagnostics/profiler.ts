import type { Engine } from '../kernel/engine.js'
import type { Phase, Task } from '../kernel/task.js'
import type { CompileTiming, LoadTiming } from '../kernel/timings.js'
import { timeCompiles } from '../render/compile-timer.js'
import type { FrameHistory } from './frame-history.js'
import { FrameMeter, type WorstFrame } from './frame-meter.js'
import type { TaskTiming } from './task-times.js'
import { Timeline } from './timeline.js'

export interface ProfilerOptions {
  /** Whether the phases and tasks are also shown in the browser's performance panel. Default: true in a browser. */
  timeline?: boolean
}

/** Measures where a game's time goes. Get it with `engine.system(Profiler)`. All times are in milliseconds. */
export class Profiler {
  private meter: FrameMeter
  private readonly users = new Set<{ timeline: boolean }>()

  constructor(private readonly engine: Engine) {
    this.meter = new FrameMeter(engine)
    timeCompiles(engine)
  }

  get running(): boolean {
    return this.users.size > 0
  }

  /** The latest 600 frames, for a graph. `reset()` replaces it. */
  get history(): FrameHistory {
    return this.meter.history
  }

  /** The ten frames that took longest, longest first. It is a new array whenever it changes. */
  get worstFrames(): readonly WorstFrame[] {
    return this.meter.worst
  }

  /** Measures frames until the result has been called, by this caller and by every other. What was measured is kept. */
  start({ timeline = typeof document !== 'undefined' }: ProfilerOptions = {}): () => void {
    const user = { timeline }
    if (!this.running) this.meter.resume()
    this.users.add(user)
    this.connect()
    return () => {
      this.users.delete(user)
      this.connect()
    }
  }

  /** Forgets the frames and the tasks' times. Loads and compiles are kept. */
  reset(): void {
    this.meter = new FrameMeter(this.engine)
    this.connect()
  }

  /** A task's time in a frame, in one phase or in all, as a mean of about the latest 20 frames. */
  timeOf(task: Task, phase?: Phase): number {
    return this.meter.tasks.recent(task, phase)
  }

  /** The tasks by name, slowest first. Those that have stopped are among them. */
  tasks(): TaskTiming[] {
    return this.meter.tasks.ranked()
  }

  /** The latest 1,000 files, slowest first, whether or not the profiler was running. */
  loads(): LoadTiming[] {
    return this.engine.timings.loads.toSorted((a, b) => b.ms - a.ms)
  }

  /** The latest 1,000 shader programs, slowest first, whether or not the profiler was running. */
  compiles(): CompileTiming[] {
    return this.engine.timings.compiles.toSorted((a, b) => b.ms + b.backgroundMs - a.ms - a.backgroundMs)
  }

  /** @internal */
  dispose(): void {
    this.users.clear()
    this.connect()
  }

  private connect(): void {
    const { meter } = this
    meter.timeline = [...this.users].some((user) => user.timeline) ? new Timeline() : undefined
    this.engine.timings.probe = this.running ? meter : undefined
  }
}
