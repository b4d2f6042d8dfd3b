import { Matrix4, Vector3, type Vector3Like } from 'three'
import type { AssetType } from '../../assets/asset.js'
import { Assets } from '../../assets/assets.js'
import type { MissingFloor } from '../../contracts/floors.js'
import type { Engine } from '../../kernel/engine.js'
import { scoped } from '../../kernel/names.js'
import { SceneNode } from '../../scene/node.js'
import { resolvePath } from '../descriptions/paths.js'
import type { LevelReader } from '../level-asset.js'
import type { WorldTree } from '../read-world.js'
import type { LevelStatus, WorldControls } from './status.js'
import { StreamedLevel, type LevelOwner } from './streamed-level.js'
import { Strays } from './strays.js'
import { Streaming } from './streaming.js'
import { Vantages } from './vantages.js'

export interface WorldOptions {
  /** Whether a level keeps what was moved in it, and its `useSaved` state, while it is unloaded. Default true. */
  remember?: boolean
  /** Whether a level's scenery, which is its static actors with no name, tags or children, or the actors of scene settings, mounts as `<Actors>`. Default true. */
  pack?: boolean
  /** Called when a level has loaded, with its name. */
  onLevelLoad?: (name: string) => void
  /** Called when a level that had loaded starts to leave. */
  onLevelUnload?: (name: string) => void
  /** Called when a level fails or loads with mistakes or files left out, after that has been logged. `retry` tries it again. */
  onLevelError?: (name: string, error: Error) => void
}

const WORLD: AssetType<WorldTree> = {
  noun: 'world',
  key: 'world',
  async load(context) {
    const { url } = context
    const [bytes, { readWorld }] = await Promise.all([context.read(url), import('../read-world.js')])
    const { world, problems } = readWorld(new Uint8Array(bytes), { file: url })
    const errors = problems.filter(({ level }) => level === 'error')
    if (!world || errors.length > 0) throw new Error(errors.map(({ message }) => message).join('\n'))
    for (const { message } of problems) context.warn(message)
    return { value: world, free() {} }
  },
}

const local = new Vector3()

function distanceTo({ entry: { position } }: StreamedLevel, { x, y, z }: Vector3): number {
  return Math.sqrt((position[0] - x) ** 2 + (position[1] - y) ** 2 + (position[2] - z) ** 2)
}

/** What a `<World>` is in the scene, and what its `ref` gives. */
export class WorldObject extends SceneNode implements WorldControls {
  override readonly component: string = 'World'
  /** @internal */
  options: WorldOptions = {}
  /** @internal */
  members: readonly StreamedLevel[] = []
  /** @internal How its own file is doing. */
  file: 'loading' | 'loaded' | 'failed' = 'loading'
  /** @internal Asks for its own file again. */
  reopen: (() => void) | undefined
  private readonly statuses = new Map<StreamedLevel, LevelStatus>()
  private list: readonly LevelStatus[] | undefined
  private readonly inverse = new Matrix4()
  private readonly vantages = new Vantages(this, this.inverse)
  private readonly strays = new Strays(this, this.vantages)
  private streaming!: Streaming

  get levels(): readonly LevelStatus[] {
    return (this.list ??= [...this.statuses.values()])
  }

  load(name: string): Promise<boolean> {
    return this.streaming.load(scoped(this.scope, name))
  }

  unload(name: string): Promise<boolean> {
    return this.streaming.unload(scoped(this.scope, name))
  }

  release(name: string): void {
    this.streaming.release(scoped(this.scope, name))
  }

  retry(name?: string): void {
    this.streaming.retry(name && scoped(this.scope, name))
  }

  /** @internal */
  override mount(engine: Engine): void {
    super.mount(engine)
    this.streaming = engine.system(Streaming)
  }

  /** @internal Streams the world in that file, until the result is called. */
  open(src: string, reader: () => LevelReader): () => void {
    const { engine } = this.stage!
    const { streaming } = this
    const owner: LevelOwner = {
      reader,
      remembers: () => this.options.remember ?? true,
      packs: () => this.options.pack ?? true,
      changed: (level) => this.note(level),
    }
    let letGo: (() => void) | undefined
    const request = (): void => {
      const lease = engine.system(Assets).acquire(WORLD, src)
      const asset = lease.value
      const arrive = (): void => {
        this.file = asset.value ? 'loaded' : 'failed'
        if (!asset.value) lease.release()
        this.members = (asset.value?.levels ?? []).map(
          (entry) =>
            new StreamedLevel(engine, owner, entry, scoped(this.scope, entry.name), resolvePath(entry.src, src)),
        )
        for (const level of this.members) this.statuses.set(level, this.statusOf(level))
        this.list = undefined
        streaming.opened(this)
      }
      this.file = 'loading'
      const unlisten = asset.settled ? arrive() : asset.onSettled(arrive)
      letGo = () => {
        unlisten?.()
        lease.release()
      }
    }
    this.reopen = request
    streaming.add(this)
    request()
    return () => {
      letGo?.()
      this.statuses.clear()
      this.list = this.reopen = undefined
      streaming.remove(this)
      this.members = []
    }
  }

  /**
   * @internal Reports the levels that the camera and the player have come near or left, with their distances.
   * Returns whether the game is waiting for one: the nearest, or one that it has called for.
   */
  survey(engine: Engine, crossed: (level: StreamedLevel, distance: number) => void): boolean {
    const { members, inverse, vantages } = this
    this.updateWorldMatrix(true, false)
    inverse.copy(this.matrixWorld).invert()
    vantages.locate(engine)
    let nearest: StreamedLevel | undefined
    let least = Infinity
    let called = false
    for (let i = 0; i < members.length; i++) {
      const level = members[i]
      const { position, loadWithin = Infinity, unloadBeyond = Infinity } = level.entry
      // `fromArray` has seen so many kinds of array that V8 boxes each number for it.
      const distance = vantages.distanceTo(local.set(position[0], position[1], position[2]))
      if (level.near ? distance > unloadBeyond && !this.strays.keep(level) : distance <= loadWithin)
        crossed(level, distance)
      called ||= isCalled(level)
      if (distance >= least) continue
      least = distance
      nearest = level
    }
    return called || nearest?.state === 'loading'
  }

  /** @internal */
  missingAt(point: Vector3Like, loose: boolean): MissingFloor {
    if (this.file !== 'loaded') return 'any'
    const { members } = this
    local.copy(point).applyMatrix4(this.inverse)
    let nearest: StreamedLevel | undefined
    let least = Infinity
    let awaited = false
    for (let i = 0; i < members.length; i++) {
      const level = members[i]
      const { entry } = level
      const distance = distanceTo(level, local)
      if (!isCalled(level) && distance > ((loose ? entry.unloadBeyond : entry.loadWithin) ?? Infinity)) continue
      awaited ||= isAwaited(level)
      if (distance >= least) continue
      least = distance
      nearest = level
    }
    if (nearest && isAwaited(nearest)) return 'higher'
    return awaited || (nearest && !nearest.solid) ? 'any' : 'none'
  }

  private statusOf({ entry: { name, position }, state, shown, slicing, error }: StreamedLevel): LevelStatus {
    const progress = slicing ? Math.floor((10 * shown) / slicing.count) / 10 : 0
    return { name, position, state, progress, ...(error && { error }) }
  }

  private note(level: StreamedLevel): void {
    const before = this.statuses.get(level)
    const now = this.statusOf(level)
    if (!before || (before.state === now.state && before.progress === now.progress && before.error === now.error))
      return
    this.statuses.set(level, now)
    this.list = undefined
    this.streaming.changed.emit()
    const entered = before.state !== now.state
    const { onLevelLoad, onLevelUnload, onLevelError } = this.options
    try {
      if (entered && now.state === 'loaded') onLevelLoad?.(now.name)
      if (entered && before.state === 'loaded') onLevelUnload?.(now.name)
      if (now.error && (now.state === 'loaded' || now.state === 'failed')) onLevelError?.(now.name, now.error)
    } catch (error) {
      this.stage?.engine.log.error(`A callback of ${this.label} threw`, error)
    }
  }
}

/** Whether it is not all there, but will be if it is waited for. */
const isAwaited = ({ state, mode }: StreamedLevel): boolean =>
  state !== 'loaded' && state !== 'failed' && mode !== 'unload'

const isCalled = ({ state, mode }: StreamedLevel): boolean => mode === 'load' && state === 'loading'
