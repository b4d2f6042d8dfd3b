import { PHASES, type Phase, type Task } from '../kernel/task.js'

/** The time of all the tasks that have one name. */
export interface TaskTiming {
  readonly name: string
  /** How many tasks of that name have run. */
  readonly count: number
  /** Their mean milliseconds in a frame, over all the frames that were measured. */
  readonly ms: number
  /** The same, for each phase. */
  readonly phases: Readonly<Record<Phase, number>>
  /** The most milliseconds that they took in one frame. */
  readonly worstMs: number
}

/** How much of a task's recent time is left after one more frame. */
const FADE = 0.95
/** A game may make up a name for each task. Past this many, new names are counted together. */
const MOST_NAMES = 1000
const OTHERS = '(other tasks)'

class Named {
  count = 0
  worstMs = 0
  /** The latest frame in which one ran, and their time in it by phase. */
  frame = -1
  readonly latest = new Float64Array(PHASES.length)
  readonly total = new Float64Array(PHASES.length)

  constructor(readonly name: string) {}
}

interface Single {
  readonly name: string
  readonly named: Named
  readonly first: number
  frame: number
  /** Sums by phase, in which each frame counts for less than the next. */
  readonly faded: Float64Array
}

const sum = (values: Float64Array): number => values[0] + values[1] + values[2] + values[3] + values[4]

/** Adds up the time of tasks, one by one and by name. */
export class TaskTimes {
  private readonly singles = new WeakMap<Task, Single>()
  private readonly byName = new Map<string, Named>()
  /** The frame that is being measured, which is also how many have been. */
  private frame = 0

  add(task: Task, phase: Phase, ms: number): void {
    const { frame } = this
    const index = PHASES.indexOf(phase)
    let single = this.singles.get(task)
    if (single?.name !== task.name) single = this.meet(task)
    const { named, faded } = single
    if (single.frame !== frame) {
      const fade = frame - single.frame === 1 ? FADE : FADE ** (frame - single.frame)
      for (let i = 0; i < faded.length; i++) faded[i] *= fade
      single.frame = frame
    }
    faded[index] += ms
    if (named.frame !== frame) named.latest.fill(0)
    named.frame = frame
    named.latest[index] += ms
    named.total[index] += ms
    named.worstMs = Math.max(named.worstMs, sum(named.latest))
  }

  nextFrame(): void {
    this.frame++
  }

  recent(task: Task, phase?: Phase): number {
    const single = this.singles.get(task)
    if (!single) return 0
    const last = Math.max(single.frame, this.frame - 1)
    const weight = (1 - FADE ** (last - single.first + 1)) / (1 - FADE)
    const faded = phase ? single.faded[PHASES.indexOf(phase)] : sum(single.faded)
    return (faded * FADE ** (last - single.frame)) / weight
  }

  /** What ran in the frame that is being measured. */
  present(): { name: string; phase: Phase; ms: number }[] {
    return [...this.byName.values()]
      .filter(({ frame }) => frame === this.frame)
      .flatMap(({ name, latest }) => PHASES.map((phase, index) => ({ name, phase, ms: latest[index] })))
  }

  ranked(): TaskTiming[] {
    const frames = Math.max(this.frame, 1)
    return Array.from(this.byName.values(), ({ name, count, total, worstMs }) => {
      const phases = Object.fromEntries(PHASES.map((phase, index) => [phase, total[index] / frames]))
      return { name, count, ms: sum(total) / frames, phases: phases as Record<Phase, number>, worstMs }
    }).toSorted((a, b) => b.ms - a.ms)
  }

  private meet(task: Task): Single {
    const { name } = task
    const key = this.byName.has(name) || this.byName.size < MOST_NAMES ? name : OTHERS
    const named = this.byName.get(key) ?? new Named(key)
    this.byName.set(key, named)
    named.count++
    const single = { name, named, first: this.frame, frame: this.frame, faded: new Float64Array(PHASES.length) }
    this.singles.set(task, single)
    return single
  }
}
