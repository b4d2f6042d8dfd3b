import { toError } from '../formats/describe.js'
import { Clock } from './clock.js'
import type { Engine } from './engine.js'
import { Signal } from './signal.js'

/** The order of a frame: input, each tick that is due, update, preRender, the draw, render, postRender. */
export class FrameLoop {
  readonly clock: Clock
  /** How far the picture is from the previous tick to the latest. It is 1 outside a frame, so that ticks see true poses. */
  alpha = 1
  /** Game seconds at the latest frame. */
  time = 0
  /** Real seconds that have been passed, paused or not. */
  realTime = 0
  /** The real seconds that the latest `poll` stands for, whatever the time scale. */
  elapsed = 0
  /** Whether a tick or a frame is running. */
  busy = false
  /** Whether a tick is running, as against input being heard during a pause. */
  ticking = false
  /** Whether a frame is running. */
  open = false
  /** Before the ticks of each frame, for devices that must be polled. */
  readonly poll = new Signal()
  /** Before a tick hears its input. */
  readonly beforeTick = new Signal()
  /** After a tick, and the React commit that it caused. */
  readonly afterTick = new Signal()
  /** Before a load sets the clock. */
  readonly beforeJump = new Signal()
  /** It starts undefined so that V8 keeps it boxed, and does not box it anew for each task. */
  private delta!: number
  private catchingUp = false
  /** After a single step the picture shows that very tick, until time moves on. */
  private exact = false
  private readonly deferred: (() => void)[] = []

  constructor(
    private readonly engine: Engine,
    tickRate: number,
  ) {
    this.clock = new Clock(tickRate)
  }

  /** Whether no tick may run: code that ticks need is on its way, or a playback is waiting for something to load. */
  get stalled(): boolean {
    const { journal, loading } = this.engine
    return loading.stalls > 0 || (journal.playing && loading.pending)
  }

  /** Does what belongs between two ticks: arrivals, and what a playback heard during a pause. */
  catchUp(): void {
    const { engine } = this
    if (this.busy || this.catchingUp) return
    this.catchingUp = true
    try {
      while (!engine.disposed && (engine.arrivals.admitNext() || engine.journal.player?.playNextBetween()));
    } finally {
      this.catchingUp = false
    }
  }

  /** Passes real time and runs the ticks that fall due. */
  pass(seconds: number): void {
    this.elapsed = seconds
    const { engine, clock } = this
    this.realTime += seconds
    this.pollDevices()
    if (seconds > 0) engine.journal.player?.moveOn()
    this.catchUp()
    if (this.stalled) return
    if (engine.paused || engine.timeScale === 0) {
      engine.journal.deliverPaused()
      return this.catchUp()
    }
    clock.add(seconds * engine.timeScale)
    while (!engine.disposed && clock.take()) {
      this.exact = false
      this.runTick()
      if (engine.paused || this.stalled) clock.forgive()
    }
  }

  /** Runs whole ticks whether or not the game is paused. It stops short if the game is `stalled`. */
  force(ticks: number): void {
    this.elapsed = ticks * this.clock.step
    this.pollDevices()
    if (ticks > 0) this.engine.journal.player?.moveOn()
    this.catchUp()
    for (let i = 0; i < ticks && !this.engine.disposed && !this.stalled; i++) this.runTick()
    if (ticks > 0) this.clock.owed = 0
    this.exact = true
  }

  frame(): void {
    if (this.engine.disposed) return
    this.begin()
    try {
      this.engine.host.draw(this.time)
    } catch (thrown) {
      const error = toError(thrown)
      this.engine.log.once('error', `Drawing failed: ${error.message}`, error)
    }
    this.end()
  }

  begin(): void {
    const { clock } = this
    const { stats, tasks, timings } = this.engine
    const time = (clock.tick + clock.owed) * clock.step
    this.delta = Math.max(0, time - this.time)
    this.time = time
    this.alpha = this.exact ? 1 : clock.owed
    this.busy = this.open = true
    stats.drawCalls = stats.triangles = stats.shadowRedraws = stats.reflectionFaces = stats.shadowDrawCalls = 0
    timings.probe?.enter('update')
    tasks.run('update', this.delta)
    timings.probe?.enter('preRender')
    tasks.run('preRender', this.delta)
    timings.probe?.enter('draw')
  }

  end(): void {
    if (!this.open) return
    const { stats, tasks, timings } = this.engine
    timings.probe?.enter('render')
    tasks.run('render', this.delta)
    timings.probe?.enter('postRender')
    tasks.run('postRender', this.delta)
    stats.frames++
    this.alpha = 1
    this.busy = this.open = false
    this.runDeferred()
    this.catchUp()
    timings.probe?.afterFrame()
  }

  /** Runs `work` when the present tick, frame or React commit is over. */
  defer(work: () => void): void {
    if (this.deferred.push(work) === 1) queueMicrotask(this.runDeferred)
  }

  readonly runDeferred = (): void => {
    while (this.deferred.length > 0) for (const work of this.deferred.splice(0)) work()
  }

  private pollDevices(): void {
    const { probe } = this.engine.timings
    const outer = probe?.enter('input')
    this.poll.emit()
    probe?.enter(outer)
  }

  private runTick(): void {
    const { probe } = this.engine.timings
    const outer = probe?.enter('tick')
    // Nothing arrives before `afterTick` has seen the tick's own result.
    this.catchingUp = true
    try {
      this.commit(this.tick)
      this.afterTick.emit()
    } finally {
      probe?.afterTick()
      probe?.enter(outer)
      this.catchingUp = false
    }
    this.catchUp()
  }

  /** Runs `work` and the React commit that it causes, as a tick is run. */
  commit(work: () => void): void {
    const { probe } = this.engine.timings
    const outer = probe?.enter('commit')
    this.busy = true
    try {
      this.engine.host.commit(work)
      this.busy = false
      this.runDeferred()
    } finally {
      this.busy = false
      probe?.enter(outer)
    }
  }

  private readonly tick = (): void => {
    const { engine, clock } = this
    const { probe } = engine.timings
    const outer = probe?.enter('tick')
    this.ticking = true
    this.beforeTick.emit()
    engine.journal.deliver()
    engine.tasks.run('tick', clock.step)
    this.ticking = false
    clock.tick++
    probe?.enter(outer)
  }
}
