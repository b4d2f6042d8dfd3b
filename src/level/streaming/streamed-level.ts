import type { Asset } from '../../assets/asset.js'
import { Assets } from '../../assets/assets.js'
import { LevelWaits } from '../../assets/level-waits.js'
import { SavedState } from '../../contracts/saved.js'
import { toError } from '../../formats/describe.js'
import type { Expected } from '../../kernel/arrivals.js'
import type { Engine } from '../../kernel/engine.js'
import { restoreStreams } from '../../kernel/saved-streams.js'
import { Signal } from '../../kernel/signal.js'
import { prepareScope } from '../../scene/saved-scope.js'
import { levelAsset, readLevelFile, type LevelFile, type LevelReader } from '../level-asset.js'
import type { WorldLevel } from '../read-world.js'
import type { LevelNode } from '../tree.js'
import { Line } from './line.js'
import { LostFiles } from './lost-files.js'
import { memorize, recall, type Memory } from './memory.js'
import { Pacer } from './pacer.js'
import { packScenery } from './scenery.js'
import { slice, type Slicing } from './slices.js'
import type { LevelState } from './status.js'
import { Supplies } from './supplies.js'

/** What decides whether a level is wanted: its distance, or a command. */
export type Mode = 'distance' | 'load' | 'unload'

export interface LevelOwner {
  reader(): LevelReader
  remembers(): boolean
  packs(): boolean
  changed(level: StreamedLevel): void
}

/**
 * One level of a world, on its way in and out. Each step that the game can see is an arrival, and is expected by the
 * step before it. So the clock decides when it happens in play, a test's step waits for all, and a playback repeats each.
 */
export class StreamedLevel {
  state: LevelState = 'unloaded'
  error: Error | undefined
  mode: Mode = 'distance'
  near = false
  /** What had changed in it when it last left. */
  memory: Memory | undefined
  slicing: Slicing | undefined
  /** How many of its slices are mounted. */
  shown = 0
  private readonly reshown = new Signal()
  private expected: Expected | undefined
  private readonly claims: (() => void)[] = []
  private supplies: Supplies | undefined
  private lost: LostFiles | undefined
  private closed = false
  private suspended = false
  private resume: (() => void) | undefined

  /** `scope` is its full name, and `url` that of its file. */
  constructor(
    private readonly engine: Engine,
    private readonly owner: LevelOwner,
    readonly entry: WorldLevel,
    readonly scope: string,
    readonly url: string,
  ) {}

  readonly subscribe = (listener: () => void): (() => void) => this.reshown.add(listener)

  get wanted(): boolean {
    return this.mode === 'load' || (this.mode === 'distance' && this.near)
  }

  /** Whether all that can be stood on in it is there. */
  get solid(): boolean {
    return this.state === 'loaded' && !this.lost?.mayBeFloor
  }

  /** Sets off towards what is wanted. One that is leaving goes all the way before it comes back. */
  review(): void {
    const { state, wanted } = this
    if (this.closed) return
    if (state === 'unloaded' && wanted) this.begin()
    else if (state === 'loaded' && wanted) this.halt()
    else if (wanted || state === 'unloaded' || state === 'unloading') return
    else if (this.shown === 0) this.drop()
    else this.leave()
  }

  /** Makes it whole or absent, wanted or not, as a save has it. */
  restore(loaded: boolean): void {
    if (loaded && this.state === 'loaded') return this.halt()
    this.drop()
    if (loaded) this.begin()
  }

  retry(): void {
    if (this.state === 'loaded' && this.error) this.leave()
    if (this.state !== 'failed') return
    this.drop()
    this.review()
  }

  /** Its world has gone. */
  close(): void {
    this.closed = true
    this.drop()
  }

  /** Removes all of it at once. */
  drop(error?: Error): void {
    this.halt()
    for (const release of this.claims.splice(0)) release()
    this.lost?.forget()
    this.slicing = this.lost = undefined
    this.suspended = false
    this.error = error
    this.enter(error ? 'failed' : 'unloaded', 0)
  }

  /** Something in it threw. That has been logged. */
  readonly crashed = (error: Error): void => this.drop(error)

  readonly setSuspended = (suspended: boolean): void => {
    this.suspended = suspended
    if (!suspended) this.resume?.()
  }

  private begin(): void {
    const { engine } = this
    const packs = this.owner.packs()
    const assets = engine.system(Assets)
    const lease = assets.acquire(levelAsset(this.reader(packs)), this.url)
    const file = lease.value
    this.claims.push(() => {
      // Another level may hold it, and the next reading may go better.
      if (file.error ?? file.value?.error) assets.forget(file)
      lease.release()
    })
    engine.system(Line).join(this)
    this.enter('loading', 0)
    if (file.settled) this.plan(file, packs)
    else this.claims.push(file.onSettled(() => this.plan(file, packs)))
  }

  private reader(folds: boolean): LevelReader {
    const pacer = this.engine.system(Pacer)
    const spread: LevelReader['spread'] = {
      // Never that of a <Level>, which goes on showing a tree after it has let go of the file.
      key: folds ? 'packed level' : 'streamed level',
      read: async (bytes, options) =>
        pacer.run((await import('./read-in-pieces.js')).readInPieces(bytes, options, folds)),
      run: (steps) => pacer.run(steps),
    }
    return { ...this.owner.reader(), spread }
  }

  private plan({ value, error }: Asset<LevelFile>, packs: boolean): void {
    if (!value?.tree) return this.drop(error ?? value?.error)
    this.error = value.error
    const { engine } = this
    const pacer = engine.system(Pacer)
    const supplies = (this.supplies = new Supplies(engine))
    const { tree } = value
    const lost = (this.lost = new LostFiles(engine, this.scope, value.named, () => {
      this.error = lost.report(value.error)
      // This may be inside a commit, where nothing may be told to render.
      if (this.state === 'loaded') engine.loop.defer(() => engine.loop.commit(() => this.enter(this.state, this.shown)))
    }))
    this.step('read', pacer.run(supplies.list(tree.nodes)), () => {
      supplies.request()
      this.step('begins', this.arrange(value, supplies, packs), (slicing) =>
        this.error && supplies.lacksFloor ? this.drop(this.error) : this.start(slicing),
      )
    })
  }

  /** Resolves when its files are ready to draw and its turn has come. */
  private async arrange(file: LevelFile, supplies: Supplies, packs: boolean): Promise<Slicing> {
    const pacer = this.engine.system(Pacer)
    await supplies.prepare()
    const nodes = packs ? await this.pack(file, supplies) : file.tree!.nodes
    // The file's other levels find it packed, and what it was packed from is garbage while it is still young.
    if (this.supplies === supplies) {
      file.tree!.nodes = nodes
      file.bytes = undefined
    }
    await this.owner.reader().prepare(nodes)
    const slicing = await pacer.run(slice(nodes))
    if (this.supplies === supplies) await this.turn()
    return slicing
  }

  private async pack({ tree, bytes, isSettings }: LevelFile, supplies: Supplies): Promise<LevelNode[]> {
    const packed = await this.engine.system(Pacer).run(packScenery(tree!.nodes, supplies.batchable, isSettings))
    if (packed || this.supplies !== supplies) return packed ?? []
    // Some of what was folded must stay actors, which could not be known until its files were there.
    return this.pack(await readLevelFile(bytes!, this.url, this.reader(false)), supplies)
  }

  private start(slicing: Slicing): void {
    const { engine, scope } = this
    this.slicing = slicing
    // A load of a save sets the state of every level itself.
    if (!engine.system(SavedState).restoring) prepareScope(engine, scope, this.memory ?? { state: {} })
    // What it draws at random as it mounts is then the same on every visit.
    restoreStreams(engine.streams, scope, {})
    this.grow()
  }

  private grow(): void {
    const { count, drawing } = this.slicing!
    this.enter('loading', this.engine.system(Pacer).idle ? count : this.shown + 1)
    const { supplies } = this
    // The slice's commit ends before the next microtask.
    const warmed = drawing.has(this.shown - 1) ? Promise.resolve().then(() => supplies?.catchUp()) : undefined
    const after = (next: () => Promise<void>): Promise<void> => warmed?.then(next) ?? next()
    if (this.shown < count)
      this.step(
        'grows',
        after(() => this.turn()),
        () => this.grow(),
      )
    else
      this.step(
        'is whole',
        after(() => this.untilShown()),
        () => this.finish(),
        this.memory !== undefined,
      )
  }

  private finish(): void {
    const { engine, scope, memory } = this
    if (memory) recall(engine, scope, memory)
    this.memory = undefined
    this.halt()
    this.enter('loaded', this.shown)
  }

  private leave(): void {
    const { engine, scope } = this
    const whole = this.state === 'loaded'
    this.halt()
    engine.system(Line).join(this)
    if (!whole) this.enter('unloading', this.shown)
    const depart = (): void => {
      if (whole && this.owner.remembers()) this.memory = memorize(engine, scope)
      this.enter('unloading', this.shown)
      this.step('shrinks', this.turn(), () => this.shrink())
    }
    this.step('leaves', this.turn(), depart, whole)
  }

  private shrink(): void {
    if (this.shown > 1) {
      this.enter('unloading', this.shown - 1)
      return this.step('shrinks', this.turn(), () => this.shrink())
    }
    this.drop()
    // Its last nodes must have gone, and its file have been let go, before it can come back.
    this.engine.loop.defer(() => this.review())
  }

  private turn(): Promise<void> {
    return this.engine.system(Line).turn(this)
  }

  private async untilShown(): Promise<void> {
    // The commit that mounts the last slice has yet to say whether anything in it suspends.
    await Promise.resolve()
    if (this.suspended) await new Promise<void>((resolve) => (this.resume = resolve))
    await this.engine.system(LevelWaits).loadedFor(this.scope)
  }

  private step<T>(name: string, work: Promise<T>, then: (result: T) => void, large = false): void {
    const pacer = this.engine.system(Pacer)
    const expected = (this.expected = this.engine.arrivals.expect(`level ${this.scope} ${name}`))
    const fail = (thrown: unknown): void => {
      this.engine.log.error(`The level "${this.scope}" is left out`, thrown)
      this.drop(toError(thrown))
    }
    const apply = (result: T): void => {
      try {
        then(result)
      } catch (thrown) {
        fail(thrown)
      }
    }
    void work.then(
      (result) => pacer.perform(() => expected.arrive(() => apply(result)), large),
      (thrown: unknown) => expected.arrive(() => fail(thrown)),
    )
  }

  private halt(): void {
    this.expected?.cancel()
    this.supplies?.free()
    this.expected = this.supplies = this.resume = undefined
    this.engine.system(Line).leave(this)
  }

  private enter(state: LevelState, shown: number): void {
    const reshown = shown !== this.shown
    this.state = state
    this.shown = shown
    if (this.closed) return
    if (reshown) this.reshown.emit()
    this.owner.changed(this)
  }
}
