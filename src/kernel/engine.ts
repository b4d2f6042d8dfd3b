import type { Camera, Object3D, Scene, WebGLRenderer } from 'three'
import type { Random } from '../math/random.js'
import { Heaps } from '../memory/heaps.js'
import { Origins } from '../memory/origins.js'
import { Arrivals } from './arrivals.js'
import { Bus } from './bus.js'
import { FrameLoop } from './frame-loop.js'
import { createBareHost, type Host } from './host.js'
import { Journal } from './journal.js'
import { Loading } from './loading.js'
import { Log } from './log.js'
import { NameIndex } from './names.js'
import type { Recorder, Replay } from './recording.js'
import type { Save, SaveOptions } from './save.js'
import { Scheduler } from './scheduler.js'
import { Signal } from './signal.js'
import { createStats, type Stats } from './stats.js'
import { Streams } from './streams.js'
import { Systems, type SystemClass } from './systems.js'
import { Timings } from './timings.js'

export interface EngineOptions extends SaveOptions {
  /** Decides every random stream. Default 0. */
  seed?: number | string
  /** Fixed steps per second. Default 60. */
  tickRate?: number
}

export interface DrawOptions {
  /** Whether a frame is drawn after the ticks. Default true. */
  draw?: boolean
}

const nothing = (): void => {}

/** One game's clock, tasks, messages, memory and subsystems. */
export class Engine {
  readonly log: Log = new Log(() => this.tick)
  /** @internal */
  readonly timings: Timings = new Timings()
  /** @internal */
  readonly origins: Origins = new Origins()
  readonly bus: Bus = new Bus(this.log, this.origins)
  readonly journal: Journal = new Journal(this)
  readonly tasks: Scheduler = new Scheduler(this.log, this.origins, this.timings)
  readonly heaps: Heaps = new Heaps((error, what) => this.log.error(what, error), this.origins)
  readonly stats: Stats = createStats()
  /** While true no loop runs, and time passes only through `advance` and `step`. */
  manual = false
  /** Whether the first scene has loaded. No tick runs before that. */
  ready = false
  disposed = false
  /** @internal Whether `beforeReady` has been emitted. */
  arrived = false
  /** @internal An editor is showing a level and draws the frames. Nothing takes the camera or makes a sound. */
  editing = false
  /** @internal Resolves when the saves and loads that have been asked for so far have ended, well or badly. */
  saving: Promise<unknown> | undefined
  /** @internal */
  readonly loop: FrameLoop
  /** @internal */
  readonly systems: Systems = new Systems(this)
  /** @internal */
  readonly loading: Loading = new Loading()
  /** @internal */
  readonly arrivals: Arrivals = new Arrivals(this)
  /** @internal */
  readonly names: NameIndex = new NameIndex()
  /** @internal */
  readonly tags: NameIndex = new NameIndex()
  /** @internal The first scene has loaded. A listener may hold `loading` for work of its own. */
  readonly beforeReady: Signal = new Signal()
  /** @internal */
  readonly whenReady: Signal = new Signal()
  /** @internal */
  readonly streams: Streams
  /** @internal */
  saveOptions: SaveOptions
  /** @internal Game seconds that loads have taken off the clock. With them added, time never jumps. */
  rewound = 0
  /** Whatever holds the game paused: `pause()`, the `paused` prop, a menu. */
  private readonly pausedBy = new Set<object>()
  private scale = 1

  /** @internal */
  constructor(
    { seed = 0, tickRate = 60, saveVersion, migrations }: EngineOptions,
    /** @internal */
    readonly host: Host,
  ) {
    this.streams = new Streams(seed)
    this.saveOptions = { saveVersion, migrations }
    this.loop = new FrameLoop(this, tickRate)
  }

  /** What the random streams began from. A load brings the seed of its save. */
  get seed(): number | string {
    return this.streams.seed
  }

  /** Ticks so far. */
  get tick(): number {
    return this.loop.clock.tick
  }

  get tickRate(): number {
    return this.loop.clock.rate
  }

  /** Game seconds so far, in whole ticks. */
  get time(): number {
    return this.tick / this.tickRate
  }

  /** Game seconds at the latest frame, between ticks. Use it for what is only drawn. */
  get frameTime(): number {
    return this.loop.time
  }

  /** Game seconds per real second. At 0 no tick runs. */
  get timeScale(): number {
    return this.scale
  }

  set timeScale(scale: number) {
    if (scale >= 0 && scale < Infinity) this.scale = scale
    else this.log.error(`timeScale is ${scale}. Give a number of 0 or more.`)
  }

  get paused(): boolean {
    return this.pausedBy.size > 0
  }

  get scene(): Scene {
    return this.host.scene
  }

  get camera(): Camera {
    return this.host.camera
  }

  /** Null where there is no GPU, as in `renderGame`. */
  get renderer(): WebGLRenderer | null {
    return this.host.renderer
  }

  /** Stops the ticks. Frames are still drawn. */
  pause(): void {
    this.pausedBy.add(this)
  }

  /** Undoes `pause()`. The game stays paused while its `paused` prop is true. */
  resume(): void {
    this.pausedBy.delete(this)
  }

  /** @internal Keeps the game paused until the result is called. */
  holdPause(): () => void {
    const hold = {}
    this.pausedBy.add(hold)
    return () => void this.pausedBy.delete(hold)
  }

  /** Passes real seconds: runs the ticks that are due, then draws once. */
  advance(seconds: number, options?: DrawOptions): void {
    if (!(seconds >= 0 && seconds < Infinity)) throw new RangeError(`advance(${seconds}) needs 0 or more seconds.`)
    if (!this.canRun('advance')) return
    this.loop.pass(seconds)
    if (options?.draw !== false) this.loop.frame()
  }

  /** Runs exactly that many ticks, even while paused, then draws the last of them. */
  step(ticks = 1, options?: DrawOptions): void {
    if (!Number.isInteger(ticks) || ticks < 0) throw new RangeError(`step(${ticks}) needs a whole number, 0 or more.`)
    if (!this.canRun('step')) return
    this.loop.force(ticks)
    if (options?.draw !== false) this.loop.frame()
  }

  /** Resolves when the game is ready, React has nothing left to commit, and no file is loading. */
  async loaded(): Promise<void> {
    do {
      await this.loading.idle()
      if (this.disposed) return
      this.host.commit(nothing)
      if (this.ready || this.arrived || this.loading.pending) continue
      this.arrived = true
      this.beforeReady.emit()
    } while (this.loading.pending)
    this.loop.runDeferred()
    if (this.ready) return
    this.ready = true
    this.whenReady.emit()
  }

  /** The random stream of that name. Streams do not affect each other. */
  random(name: string): Random {
    return this.streams.get(name)
  }

  /** The game as JSON data, as it is now or, in a tick, at the end of that tick. Saving changes nothing. */
  save(): Promise<Save> {
    return this.host.withSaver((saver) => saver.save())
  }

  /** Restores a save. No tick runs until it is done. A bad save is rejected, and changes nothing. */
  load(save: unknown): Promise<void> {
    return this.host.withSaver((saver) => saver.load(save))
  }

  /** Begins the game again: the scene is mounted afresh at tick 0. Resolves when it has loaded. */
  restart(): Promise<void> {
    return this.host.withSaver((saver) => saver.restart())
  }

  /** Starts a recording, as soon as nothing is loading. The recorder's `stop()` returns it as JSON data. */
  record(): Promise<Recorder> {
    return this.host.withSaver((saver) => saver.record())
  }

  /** Goes to the start of a recording, after which ticks take their input from it. A bad one is rejected, and changes nothing. */
  replay(recording: unknown): Promise<Replay> {
    return this.host.withSaver((saver) => saver.replay(recording))
  }

  /** The actor, light or player of that name, if there is one. A name in the level `from` is preferred. */
  find(name: string, from?: string): Object3D | undefined {
    return this.names.one(name, from)
  }

  /** Like `find`, but also looks at plain three objects, and throws, listing near names, when there is none. */
  actor(name: string, from?: string): Object3D {
    const found = this.find(name, from) ?? (name ? this.scene.getObjectByName(name) : undefined)
    if (!found) throw this.names.missing(name)
    return found
  }

  /** Everything with that tag, oldest first. It is the same array until that changes, so copy it to sort it. */
  tagged(tag: string): readonly Object3D[] {
    return this.tags.all(tag)
  }

  /** This engine's one instance of a class. It is made on first use, and its `dispose()` is called with the engine's. */
  system<T extends object>(type: SystemClass<T>): T {
    return this.systems.get(type)
  }

  /** Stops every task and frees every system and heap. `<Game>` calls it when it unmounts. */
  dispose(): void {
    if (this.disposed) return
    this.disposed = true
    this.loading.abandon()
    for (const task of this.tasks.list()) task.stop()
    this.systems.dispose()
    this.loop.runDeferred()
    for (const name of this.heaps.names.toReversed()) this.heaps.destroy(name)
  }

  private canRun(method: string): boolean {
    if (this.loop.busy) throw new Error(`engine.${method}() was called inside a tick or a frame. Call it from outside.`)
    return this.ready && !this.disposed
  }
}

/** An engine with no React and no picture, for servers, tools and tests of plain logic. Drive it with `advance`. */
export function createEngine(options: EngineOptions = {}): Engine {
  return Object.assign(new Engine(options, createBareHost()), { ready: true, manual: true })
}
