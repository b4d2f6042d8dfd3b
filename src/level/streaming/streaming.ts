import type { Vector3Like } from 'three'
import { Assets } from '../../assets/assets.js'
import { Floors, type MissingFloor } from '../../contracts/floors.js'
import { PartialLevels } from '../../contracts/partial-levels.js'
import { SavedState } from '../../contracts/saved.js'
import { suggest } from '../../formats/near-names.js'
import type { Engine } from '../../kernel/engine.js'
import { scoped } from '../../kernel/names.js'
import { isAtOrWithinScope } from '../../kernel/scopes.js'
import { Signal } from '../../kernel/signal.js'
import { Precompiler } from '../../render/precompiler.js'
import { Pacer } from './pacer.js'
import { SavedLevels } from './saved-levels.js'
import type { LevelState, LevelStatus } from './status.js'
import type { Mode, StreamedLevel } from './streamed-level.js'
import type { WorldObject } from './world-object.js'

/** The message that carries an `Order`. A camera and a command may both be moved from outside the simulation. */
const ORDER = 'footlight:level'

type Order = { level: string; near?: boolean; mode?: Mode } | { level?: string; retry: true }

/** All the worlds of one game: which of their levels are wanted, and commands by name. */
export class Streaming implements Floors, PartialLevels {
  readonly worlds: WorldObject[] = []
  /** A world has opened or closed, or the status of a level has changed. */
  readonly changed = new Signal()
  private readonly levels = new Map<string, StreamedLevel>()
  private readonly registry: SavedState
  private readonly saved: SavedLevels
  /** Orders that wait for a world's own file. */
  private readonly early: Order[] = []
  private readonly crossings: { level: StreamedLevel; distance: number }[] = []
  private list: readonly LevelStatus[] | undefined
  private partial: readonly string[] | undefined
  private withdrawFloors: (() => void) | undefined

  constructor(private readonly engine: Engine) {
    engine.system(Assets).pace = engine.system(Pacer).pace
    this.registry = engine.system(SavedState)
    this.saved = new SavedLevels(engine, this.levels, () => this.worlds.some(({ file }) => file === 'failed'))
    this.registry.add(this.saved)
    this.changed.add(() => void (this.list = this.partial = undefined))
    engine.systems.provide(PartialLevels, this)
    engine.bus.on(ORDER, (order) => this.obey(order as Order))
    engine.beforeReady.add(() => void this.loadFirst())
    engine.loop.beforeTick.add(() => this.survey(this.post))
    engine.loop.poll.add(() => void ((engine.paused || engine.timeScale === 0) && this.survey(this.post)))
  }

  /** The levels of every world, by their full names. */
  get statuses(): readonly LevelStatus[] {
    return (this.list ??= this.worlds.flatMap(({ levels, scope }) =>
      scope ? levels.map((level) => ({ ...level, name: scoped(scope, level.name) })) : levels,
    ))
  }

  readonly subscribe = (listener: () => void): (() => void) => this.changed.add(listener)

  readonly load = (name: string): Promise<boolean> => this.command(name, 'load', 'loaded')

  readonly unload = (name: string): Promise<boolean> => this.command(name, 'unload', 'unloaded')

  readonly release = (name: string): void => {
    void this.send({ level: name, mode: 'distance' })
  }

  readonly retry = (name?: string): void => {
    void this.send({ ...(typeof name === 'string' && { level: name }), retry: true })
  }

  add(world: WorldObject): void {
    this.worlds.push(world)
    this.withdrawFloors ??= this.engine.systems.provide(Floors, this)
  }

  /** A world's own file has been read, or has failed. */
  opened(world: WorldObject): void {
    const { engine, levels } = this
    for (const level of world.members) {
      if (!levels.has(level.scope)) levels.set(level.scope, level)
      else engine.log.error(`Two worlds have a level named "${level.scope}", so one is left out. Rename it.`)
    }
    this.saved.apply(world.members)
    for (const order of this.early.splice(0)) this.obey(order)
    this.changed.emit()
    if (engine.ready) engine.loop.defer(() => this.survey(this.interject))
  }

  remove(world: WorldObject): void {
    const { levels, worlds } = this
    worlds.splice(worlds.indexOf(world), 1)
    if (world.file !== 'loaded') this.saved.forgetUnclaimed()
    for (const level of world.members) {
      if (levels.get(level.scope) === level) levels.delete(level.scope)
      level.close()
    }
    this.list = this.partial = undefined
    // This is inside a commit, where nothing may be told to render.
    queueMicrotask(() => this.changed.emit())
    if (worlds.length > 0) return
    this.withdrawFloors?.()
    this.withdrawFloors = undefined
  }

  missingAt(point: Vector3Like, loose: boolean): MissingFloor {
    let worst: MissingFloor = 'none'
    for (let i = 0; i < this.worlds.length && worst !== 'higher'; i++) {
      const missing = this.worlds[i].missingAt(point, loose)
      if (missing !== 'none') worst = missing
    }
    return worst
  }

  covers(scope: string): boolean {
    const partial = (this.partial ??= this.listPartial())
    for (let i = 0; i < partial.length; i++) if (isAtOrWithinScope(scope, partial[i])) return true
    return false
  }

  private listPartial(): string[] {
    return [...this.levels].flatMap(([scope, { state }]) => (state === 'loading' || state === 'unloading' ? scope : []))
  }

  private get opening(): boolean {
    return this.worlds.length === 0 || this.worlds.some(({ file }) => file === 'loading')
  }

  /** The camera is where the game starts only once all else has mounted. */
  private async loadFirst(): Promise<void> {
    const { engine } = this
    const release = engine.loading.hold()
    engine.host.commit(() => this.survey((order) => this.obey(order)))
    await this.until(() => ![...this.levels.values()].some(({ state }) => state === 'loading'))
    if (!engine.disposed) await engine.system(Precompiler).compileScene()
    release()
  }

  private survey(give: (order: Order) => void): void {
    const { engine, worlds, crossings } = this
    if (this.registry.restoring || engine.disposed) return
    for (let i = 0; i < worlds.length; i++) if (worlds[i].survey(engine, this.crossed)) engine.system(Pacer).hurry()
    if (this.saved.takeUnfinished()) for (const level of this.levels.values()) level.review()
    if (crossings.length === 0) return
    for (const { level } of crossings.splice(0).toSorted((a, b) => a.distance - b.distance))
      give({ level: level.scope, near: !level.near })
  }

  private readonly crossed = (level: StreamedLevel, distance: number): void => {
    if (this.levels.get(level.scope) === level) this.crossings.push({ level, distance })
  }

  private readonly post = (order: Order): void => this.engine.journal.post(ORDER, order)

  private readonly interject = (order: Order): void => this.engine.journal.interject(ORDER, order)

  /** What a tick decides it will decide again in a playback. All else goes through the journal. */
  private send(order: Order): Promise<void> {
    const { engine } = this
    if (order.level !== undefined && !this.levels.has(order.level) && !this.opening) throw this.missing(order.level)
    if (engine.loop.ticking) return Promise.resolve(this.obey(order))
    // A test's next step waits for it.
    const release = engine.loading.hold()
    return new Promise((resolve) =>
      engine.loop.defer(() => {
        if (!engine.disposed) this.interject(order)
        release()
        resolve()
      }),
    )
  }

  private command(name: string, mode: Mode, goal: LevelState): Promise<boolean> {
    const ended = (): boolean => {
      const level = this.levels.get(name)
      return level ? level.state === goal || level.state === 'failed' || level.mode !== mode : !this.opening
    }
    return this.send({ level: name, mode })
      .then(() => this.until(ended))
      .then(() => this.levels.get(name)?.state === goal)
  }

  private until(done: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      if (done()) return resolve()
      const stop = this.changed.add(() => {
        if (!done() && !this.engine.disposed) return
        stop()
        resolve()
      })
    })
  }

  private obey(order: Order): void {
    if (order.level === undefined) {
      for (const world of this.worlds) if (world.file === 'failed') world.reopen?.()
      for (const level of this.levels.values()) level.retry()
      return
    }
    const level = this.levels.get(order.level)
    if (!level && this.opening) this.early.push(order)
    else if (!level) this.engine.log.error(this.missing(order.level).message)
    else if ('retry' in order) level.retry()
    else {
      level.near = order.near ?? level.near
      level.mode = order.mode ?? level.mode
      if (order.mode === 'load' && level.state === 'failed') level.retry()
      level.review()
      if (order.mode) this.changed.emit()
    }
  }

  private missing(name: string): Error {
    return new Error(`The world has no level named "${name}". ${suggest(name, this.levels.keys())}`)
  }
}
