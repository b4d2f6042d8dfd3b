import { MathUtils } from 'three'
import type { Pace } from '../../assets/pace.js'
import { SavedState } from '../../contracts/saved.js'
import type { Engine } from '../../kernel/engine.js'

/** How long background work may run after each frame, in milliseconds. */
const SLICE = 2
/** Less than this is not worth starting on, since the work's steps are about as long. In milliseconds. */
const LEAST_SLICE = 0.5
/** Work gets only the least for this many frames, unless it is hurried. Most levels need no more, and it leaves room for a garbage collection. */
const GENTLE_FRAMES = 60
/** `SLICE` while the game is paused, as behind a loading screen, and while a test waits with no frames at all. */
const PAUSED_SLICE = 8
const UNWATCHED_SLICE = 100
/** Work goes on after this long without a frame, as when a test waits for it. In milliseconds. */
const LONGEST_WAIT = 20
/** After this many such waits in a row, a game that is driven by hand is taken not to be drawing at all. */
const PATIENCE = 12

/** How far each frame moves the idea of a usual one. */
const LEARNING = 0.1

/** Shares a little time after each frame among the work of streaming: parsing, uploads, compiles and mounting. */
export class Pacer {
  private until = 0
  private missedFrames = 0
  /** Whether this slice has had its one piece of large work. */
  private burdened = false
  /** When this frame began, if work waited then, and how long such a frame usually takes. In milliseconds. */
  private began: number | undefined
  private usual: number | undefined
  private rested = false
  /** Rises with each frame after which work waits, and falls with each other. */
  private backlog = 0
  private readonly waiting: (() => void)[] = []
  /** One timer serves many frames, since each is an object that only a full collection frees. */
  private timer: ReturnType<typeof setTimeout> | undefined
  /** When work goes on if no frame has come by then. */
  private due = 0

  constructor(private readonly engine: Engine) {
    engine.tasks.add({ name: 'background work', postRender: this.afterFrame })
    engine.loop.poll.add(() => void (this.began = this.waiting.length > 0 ? performance.now() : undefined))
  }

  /** Whether there is no play to keep smooth: the game has yet to start, or is loading a save. */
  get idle(): boolean {
    return !this.engine.ready || this.engine.system(SavedState).restoring
  }

  private get rationed(): boolean {
    return !this.idle && this.engine.renderer !== null && !this.engine.disposed
  }

  private get spent(): boolean {
    return this.rationed && performance.now() >= this.until
  }

  /**
   * Calls `work` in the same breath as it finds time for it, since all who wait are woken together.
   * `large` work starts a slice, so that it comes on top of nothing else.
   */
  async perform<T>(work: () => T | Promise<T>, large = false): Promise<T> {
    if (large && this.rationed) await this.nextSlice('unshift')
    while (this.spent || (large && this.rationed && this.burdened)) await this.nextSlice(large ? 'unshift' : 'push')
    this.burdened ||= large
    return work()
  }

  /** For the stages of a file's decoding. Where nothing is drawn there is nothing to wait for. */
  readonly pace: Pace = async (stage, large) => (this.rationed ? this.perform(stage, large) : stage())

  /** Runs work that yields wherever it can be put down. */
  async run<T>(steps: Iterator<unknown, T>): Promise<T> {
    for (;;) {
      while (this.spent) await this.nextSlice('push')
      const step = steps.next()
      if (step.done) return step.value
    }
  }

  /** The game is waiting for the work, so it gets whole slices from now until it has been done. */
  hurry(): void {
    this.backlog = 2 * GENTLE_FRAMES
  }

  dispose(): void {
    clearTimeout(this.timer)
    this.open(0)
  }

  private nextSlice(join: 'push' | 'unshift'): Promise<void> {
    return new Promise((resolve) => {
      if (this.waiting[join](resolve) === 1) this.wait()
    })
  }

  private wait(): void {
    this.due = performance.now() + LONGEST_WAIT
    this.timer ??= setTimeout(this.withoutFrame, LONGEST_WAIT)
  }

  private readonly afterFrame = (): void => {
    this.missedFrames = 0
    this.backlog = MathUtils.clamp(this.backlog + (this.waiting.length > 0 ? 1 : -1), 0, 2 * GENTLE_FRAMES)
    // Even a call that returns at once allocates for its closure.
    if (this.waiting.length === 0) return
    const overrun = this.overrun()
    // Never nothing twice in a row, so that levels still come in a game whose frames are uneven.
    const left = this.rested || this.engine.paused ? SLICE : SLICE - overrun
    this.rested = left < LEAST_SLICE
    if (this.rested) this.wait()
    else this.open(this.backlog > GENTLE_FRAMES ? left : LEAST_SLICE)
  }

  /** How much of the slice the frame has used up itself, as on a garbage collection or the bodies of what has just mounted. */
  private overrun(): number {
    if (this.began === undefined) return 0
    const took = performance.now() - this.began
    const { usual = took } = this
    this.began = undefined
    // One long stall must not pass for the new normal.
    this.usual = usual + LEARNING * Math.min(took - usual, SLICE)
    return Math.max(0, took - usual)
  }

  private readonly withoutFrame = (): void => {
    this.timer = undefined
    if (this.waiting.length === 0) return
    const left = this.due - performance.now()
    if (left >= 1) this.timer = setTimeout(this.withoutFrame, left)
    else this.open(++this.missedFrames > PATIENCE && this.engine.manual ? UNWATCHED_SLICE : SLICE)
  }

  private open(slice: number): void {
    this.burdened = false
    // The slice starts when the frame's own script has ended. `queueMicrotask` would leave an object for a full collection.
    void Promise.resolve().then(
      () => (this.until = performance.now() + Math.max(slice, this.engine.paused ? PAUSED_SLICE : 0)),
    )
    for (const resolve of this.waiting.splice(0)) resolve()
  }
}
