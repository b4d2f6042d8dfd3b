import type { Engine } from '../kernel/engine.js'
import type { Phase, Task } from '../kernel/task.js'
import type { Probe, Section } from '../kernel/timings.js'
import { FrameHistory, SECTIONS } from './frame-history.js'
import { TaskTimes } from './task-times.js'
import type { Timeline } from './timeline.js'

/** Something that took time in a frame. */
export interface FrameCause {
  /** `task` is all the tasks of one name in one phase, and `section` is what is left of a section without the others. */
  readonly kind: 'task' | 'section' | 'shaders'
  readonly name: string
  readonly section: Section
  readonly ms: number
}

/** One of the frames that took the main thread longest. */
export interface WorstFrame {
  /** `engine.stats.frames` and `engine.tick` when it ended. */
  readonly frame: number
  readonly tick: number
  /** The ticks that ran in it. */
  readonly ticks: number
  readonly ms: number
  readonly sections: Readonly<Record<Section, number>>
  /** The five things that took longest, longest first. */
  readonly causes: readonly FrameCause[]
  readonly drawCalls: number
  readonly triangles: number
}

const WORST_KEPT = 10
const CAUSES_KEPT = 5
const DRAW = SECTIONS.indexOf('draw')
const NAMES: Partial<Record<Section, string>> = { commit: 'React’s commit', draw: 'drawing', input: 'input' }

/** Reads the clock as the frame loop goes from one section or task to the next. */
export class FrameMeter implements Probe {
  readonly history = new FrameHistory()
  readonly tasks = new TaskTimes()
  worst: readonly WorstFrame[] = []
  timeline: Timeline | undefined
  private readonly sections = new Float64Array(SECTIONS.length)
  private section: Section | undefined
  private sectionStart = 0
  private taskStart = 0
  private frameEnd = NaN
  private ticks = 0
  /** The engine's total for compiling when the section began, and how much of it fell in this frame's draw. */
  private compiledBefore = 0
  private compileMs = 0

  constructor(private readonly engine: Engine) {}

  /** Forgets the frame that was under way when the measuring last stopped. */
  resume(): void {
    this.section = undefined
    this.frameEnd = NaN
    this.beginFrame()
  }

  enter(next: Section | undefined): Section | undefined {
    const { section } = this
    const { compileMs } = this.engine.timings
    const now = performance.now()
    if (section) {
      this.sections[SECTIONS.indexOf(section)] += now - this.sectionStart
      if (section === 'draw') this.compileMs += compileMs - this.compiledBefore
      this.timeline?.add(section, section, this.sectionStart, now)
    }
    this.section = next
    this.sectionStart = now
    this.compiledBefore = compileMs
    return section
  }

  beforeTask(): void {
    this.taskStart = performance.now()
  }

  afterTask(task: Task, phase: Phase): void {
    const now = performance.now()
    this.tasks.add(task, phase, now - this.taskStart)
    this.timeline?.add(task.name, phase, this.taskStart, now)
  }

  afterTick(): void {
    this.ticks++
  }

  afterFrame(): void {
    const { history, worst } = this
    this.enter(undefined)
    const interval = this.sectionStart - this.frameEnd
    this.frameEnd = this.sectionStart
    history.add(this.sections, this.engine.stats, interval || 0, this.ticks)
    if (history.at('total', -1) > (worst.length < WORST_KEPT ? 0 : worst[WORST_KEPT - 1].ms)) this.keepAsWorst()
    this.tasks.nextFrame()
    this.beginFrame()
  }

  private beginFrame(): void {
    this.sections.fill(0)
    this.ticks = this.compileMs = 0
  }

  private keepAsWorst(): void {
    const { stats, tick } = this.engine
    const sections = Object.fromEntries(SECTIONS.map((section, index) => [section, this.sections[index]]))
    const frame: WorstFrame = {
      frame: stats.frames,
      tick,
      ticks: this.ticks,
      ms: this.history.at('total', -1),
      sections: sections as Record<Section, number>,
      causes: this.causes(),
      drawCalls: stats.drawCalls,
      triangles: stats.triangles,
    }
    this.worst = [...this.worst, frame].toSorted((a, b) => b.ms - a.ms).slice(0, WORST_KEPT)
  }

  private causes(): FrameCause[] {
    const left = this.sections.slice()
    const causes: FrameCause[] = [{ kind: 'shaders', name: 'compiling shaders', section: 'draw', ms: this.compileMs }]
    left[DRAW] -= this.compileMs
    for (const { name, phase, ms } of this.tasks.present()) {
      causes.push({ kind: 'task', name, section: phase, ms })
      left[SECTIONS.indexOf(phase)] -= ms
    }
    for (const [index, section] of SECTIONS.entries()) {
      causes.push({ kind: 'section', name: NAMES[section] ?? `the rest of ${section}`, section, ms: left[index] })
    }
    return causes
      .filter(({ ms }) => ms > 1e-6)
      .toSorted((a, b) => b.ms - a.ms)
      .slice(0, CAUSES_KEPT)
  }
}
