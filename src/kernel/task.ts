import type { Origin } from '../memory/origins.js'

export const PHASES = ['tick', 'update', 'preRender', 'render', 'postRender'] as const

export type Phase = (typeof PHASES)[number]
export type TaskState = 'running' | 'suspended' | 'stopped'

/** Where the engine's own tasks run. A game's tasks default to 0. */
export const Priority = {
  first: -1e9,
  /** The player moves, so that the game's ticks see where it is. */
  controls: -1000,
  physics: 1000,
  /** Bodies have moved. */
  afterPhysics: 2000,
  last: 1e9,
} as const

export interface TaskOptions {
  /** Shown in errors and tools. Default: in development, the name of the component that has it. */
  name?: string
  /** A lower priority runs first, and equal ones run in the order of their creation. Default 0. */
  priority?: number
  /** Whether it begins suspended. Default false. */
  suspended?: boolean
  /** Runs once per fixed step, with the step in seconds. Gameplay belongs here. */
  tick?: (step: number) => void
  /** Runs once per frame, after the ticks, with the game seconds since the last frame: 0 while paused. */
  update?: (delta: number) => void
  /** Runs after every `update`, before the scene is drawn. */
  preRender?: (delta: number) => void
  /** Runs straight after the scene is drawn, to draw over it. */
  render?: (delta: number) => void
  /** Runs when the frame is complete. */
  postRender?: (delta: number) => void
  /** Hears each start, stop, suspension and resumption. */
  onStateChange?: (state: TaskState, previous: TaskState) => void
}

/** @internal What a task needs from its scheduler. */
export interface TaskOwner {
  enlist(task: Task): void
  dismiss(task: Task): void
  reorder(): void
  report(task: Task, where: string, error: unknown): void
}

/** Work that the engine runs in one or more phases. */
export class Task {
  /** What it threw, if that is why it is suspended. */
  error: Error | undefined
  /** @internal React is hiding the component that owns it. It keeps its state but does not run. */
  hidden = false
  /** @internal Breaks ties of priority. Set when it first starts. */
  order = -1
  /** @internal The level whose code made it. */
  origin: Origin | undefined
  /** @internal The name of the component that made it, in development. */
  component: string | undefined
  private current: TaskState = 'stopped'

  /** @internal */
  constructor(
    private readonly owner: TaskOwner,
    /** @internal */
    public options: TaskOptions,
  ) {}

  get name(): string {
    return this.options.name ?? this.component ?? 'unnamed'
  }

  get priority(): number {
    return this.options.priority || 0
  }

  get state(): TaskState {
    return this.current
  }

  /** @internal */
  get firstState(): TaskState {
    return this.options.suspended ? 'suspended' : 'running'
  }

  /** Puts a stopped task on the schedule. */
  start(): void {
    if (this.current !== 'stopped') return
    this.owner.enlist(this)
    this.enter(this.firstState)
  }

  /** Takes it off the schedule until `start`. */
  stop(): void {
    if (this.current === 'stopped') return
    this.owner.dismiss(this)
    this.enter('stopped')
  }

  /** Skips it until `resume`. */
  suspend(): void {
    if (this.current === 'running') this.enter('suspended')
  }

  resume(): void {
    if (this.current === 'suspended') this.enter('running')
  }

  /** @internal */
  hide(hidden: boolean): void {
    this.hidden = hidden
  }

  /** @internal */
  configure(options: TaskOptions): void {
    const before = this.options
    this.options = options
    if (before.priority !== options.priority || PHASES.some((phase) => !before[phase] !== !options[phase])) {
      this.owner.reorder()
    }
    if (options.suspended && !before.suspended) this.suspend()
    if (!options.suspended && before.suspended) this.resume()
  }

  private enter(state: TaskState): void {
    const previous = this.current
    this.current = state
    if (state === 'running') this.error = undefined
    try {
      this.options.onStateChange?.(state, previous)
    } catch (error) {
      this.owner.report(this, 'onStateChange', error)
    }
  }
}
