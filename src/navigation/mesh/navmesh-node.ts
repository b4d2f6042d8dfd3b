import { Matrix4, Vector3 } from 'three'
import type { Asset, AssetType, LoadContext } from '../../assets/asset.js'
import { Assets } from '../../assets/assets.js'
import { inStages } from '../../assets/in-stages.js'
import { atOnce } from '../../assets/pace.js'
import { BAKE_WATCHER } from '../../contracts/bake-watcher.js'
import { describe } from '../../formats/describe.js'
import { readNavMesh, writeNavMesh, type NavMeshData } from '../../formats/navmesh/navmesh-file.js'
import type { BuildSettings, NavMeshSettings } from '../../formats/navmesh/settings.js'
import { finish } from '../../formats/steps.js'
import type { Engine } from '../../kernel/engine.js'
import { scoped } from '../../kernel/names.js'
import type { Task } from '../../kernel/task.js'
import { isPoint, readPoint, type Point } from '../../math/point.js'
import type { Allocation } from '../../memory/heap.js'
import { SceneNode } from '../../scene/node.js'
import { readSrc } from '../../scene/read-src.js'
import { Stage } from '../../scene/stage.js'
import { buildNavMesh } from './build.js'
import { Floor } from './floor.js'
import { MeshGround } from './mesh-ground.js'
import { closestPoint, findPath, randomPoint, randomPointNear, type NavMeshPath } from './queries.js'
import { readSettings } from './read-settings.js'
import { Surface } from './surface.js'
import { differ, Survey } from './survey.js'
import { loadStarter } from './wasm.js'

export interface NavMeshOptions extends NavMeshSettings {
  /** The URL of a saved build, which is loaded in place of building and brings its own settings. */
  src?: string | null
  /** Called each time that a mesh has been built or loaded, and can be asked about. */
  onReady?: (mesh: NavMeshObject) => void
}

/** How often it looks whether its actors' files have arrived, in milliseconds. */
const POLL = 10
/** How often it looks whether its actors have changed, in ticks. */
const WATCH = 30

const SAVED_BUILD: AssetType<NavMeshData> = {
  noun: 'navmesh',
  key: 'navmesh',
  load: async (context) => ({ value: readNavMesh(new Uint8Array(await context.read(context.url))), free() {} }),
}

/** What a `<NavMesh>`'s ref holds. Points are in the world. */
export class NavMeshObject extends SceneNode {
  override readonly component: string = 'NavMesh'
  /** @internal */
  readonly ground: MeshGround = new MeshGround()
  private readonly survey = new Survey(this)
  private options: NavMeshOptions & { src?: string } = {}
  private settings: BuildSettings | undefined
  private key = ''
  /** Of the actors that it was last built from. */
  private print: number | undefined
  private runs = 0
  private work: AbortController | null = null
  private memory: Allocation | undefined
  private watch: Task | undefined

  /** While it is `working`, agents keep to the mesh before, if there was one. */
  get state(): 'empty' | 'working' | 'ready' {
    return this.work ? 'working' : this.ground.terrain ? 'ready' : 'empty'
  }

  /** The nearest point that an agent can stand on, or null without a mesh. */
  closestPoint(point: Point): Vector3 | null {
    return closestPoint(this.ground, this.read('closestPoint', point))
  }

  /** The way between two points. If there is none, it is not `complete` and ends as near as it can. */
  findPath(from: Point, to: Point): NavMeshPath {
    return findPath(this.ground, this.read('findPath', from), this.read('findPath', to))
  }

  /** A point decided by the game's seed: anywhere, or one that can be reached from `near` and is within `radius` metres. */
  randomPoint(near?: Point, radius = 10): Vector3 | null {
    const random = this.stage?.engine.random(scoped(this.scope, `navmesh ${this.name}`))
    if (!random) return null
    if (near === undefined) return randomPoint(this.ground, random)
    if (!(radius >= 0 && radius < Infinity)) {
      throw new RangeError(`${this.label}.randomPoint() was given the radius ${describe(radius)}. Give metres.`)
    }
    return randomPointNear(this.ground, random, this.read('randomPoint', near), radius)
  }

  /** The file that `src` loads, or null without a mesh. Obstacles and links are not part of it. */
  toBytes(): Uint8Array | null {
    const { terrain } = this.ground
    return terrain && writeNavMesh(terrain.surface.data)
  }

  /** @internal */
  configure(options: NavMeshOptions, engine: Engine): void {
    const report = (fault: string): void => engine.log.once('error', `${this.label} has ${fault}`)
    const src = readSrc(options.src, report)
    this.options = { ...options, src }
    this.settings = readSettings(options, report)
    const key = src ?? JSON.stringify(this.settings)
    if (key !== this.key) this.begin()
    this.key = key
  }

  /** @internal A game may render in every tick, so what changes in one waits for the next look. */
  rendered(): void {
    if (!this.stage?.engine.loop.busy) this.review()
  }

  /** @internal A restore may have hidden or moved its actors. Agents would be pushed out of where those were, so they wait. */
  restored(build: number | undefined): void {
    const { ground } = this
    const differs = !!ground.terrain && build !== ground.terrain.surface.print
    if (differs) this.review()
    ground.awaitsBuild = differs && !!this.work
  }

  /** @internal For an editor. Tells it whether a saved build is of what is there now. */
  compare(): void {
    const data = this.ground.terrain?.surface.data
    if (!this.stage || !data || this.work || this.options.src === undefined) return
    const own = finish(this.survey.triangles(data.settings.agentHeight))
    this.stage.engine.systems.find(BAKE_WATCHER)?.(this, !this.isDisplaced && differ(own, data.triangles))
  }

  /** @internal */
  override mount(engine: Engine): void {
    super.mount(engine)
    const tick = (): void => {
      if (engine.tick % WATCH === 0) this.review()
    }
    this.watch = engine.tasks.add({ name: 'navmesh', tick })
    this.begin()
  }

  /** @internal */
  override unmount(): void {
    this.watch?.stop()
    this.work?.abort()
    this.work = null
    this.memory?.free()
    super.unmount()
  }

  /** A saved mesh is in the world's space, so it does not fit a level that has been put somewhere else. */
  private get isDisplaced(): boolean {
    return !!this.scope && !this.matrixWorld.equals(new Matrix4())
  }

  /** Builds again if its actors have changed. */
  private review(): void {
    if (!this.stage || this.work || this.options.src !== undefined) return
    if (this.hasChanged(this.stage.engine) || !this.survey.loaded) this.begin()
  }

  private read(method: string, point: Point): Vector3 {
    if (isPoint(point)) return readPoint(point, new Vector3())
    throw new TypeError(`${this.label}.${method}() was given ${describe(point)}. Give [x, y, z] or a Vector3.`)
  }

  private begin(): void {
    if (!this.stage) return
    const { engine } = this.stage
    const { src } = this.options
    const assets = engine.system(Assets)
    this.work?.abort()
    const { signal } = (this.work = new AbortController())
    const file = src === undefined ? undefined : assets.acquire(SAVED_BUILD, src)
    let install: (() => void) | undefined
    // As an asset, it is waited for and shows in `useLoading`.
    const load = async (context: LoadContext): Promise<{ value: null; free(): void }> => {
      try {
        install = await this.run(engine, signal, context, file?.value)
      } catch (error) {
        if (!signal.aborted) this.fail(engine, error)
      }
      return { value: null, free() {} }
    }
    const lease = assets.acquire(
      { noun: 'navmesh', key: `${this.uuid} ${++this.runs}`, load },
      src ?? this.label,
      this.scope,
    )
    signal.addEventListener('abort', () => [file, lease].forEach((each) => each?.release()))
    lease.value.onSettled(() => {
      if (signal.aborted) return
      // Agents get it only now, which in a playback is the tick at which they got it in the recording.
      install?.()
      this.work?.abort()
      this.work = null
      try {
        if (this.ground.terrain) this.options.onReady?.(this)
      } catch (error) {
        engine.log.error(`onReady of ${this.label} threw`, error)
      }
    })
  }

  private async run(
    engine: Engine,
    signal: AbortSignal,
    context: LoadContext,
    file?: Asset<NavMeshData>,
  ): Promise<(() => void) | undefined> {
    // This also lets the commit that asked for it end.
    const wasm = await (await loadStarter())()
    const { pace = atOnce } = context
    const gather = ({ agentHeight }: BuildSettings) => inStages(this.survey.triangles(agentHeight), context.pace)
    const build = (triangles: Float32Array, settings: BuildSettings) =>
      pace(() => buildNavMesh(triangles, settings, { ...context, signal, wasm }), true)
    let data: NavMeshData | undefined
    do {
      while (!signal.aborted && (file?.settled === false || !this.isSurveyed(engine))) {
        await new Promise((resolve) => setTimeout(resolve, POLL))
      }
      if (signal.aborted) return undefined
      const settings = this.settings!
      data = file ? file.value : await build(await gather(settings), settings)
      // What changed while the game was loading is part of its first mesh.
    } while (!file && !engine.ready && !signal.aborted && this.hasChanged(engine))
    if (signal.aborted) return undefined
    const watcher = file && engine.systems.find(BAKE_WATCHER)
    if (!data) watcher?.(this, false)
    if (!data) return () => this.memory?.free()
    const own = file && (await gather(data.settings))
    if (signal.aborted) return undefined
    const differs = own && differ(own, data.triangles)
    const outdated = !!differs && !this.isDisplaced
    if (!watcher?.(this, outdated) && outdated) {
      const advice = this.scope ? 'Run "footlight bake" on its level.' : 'Remove src, and save it again.'
      context.warn(`It was saved from other static actors than those in ${this.label}. ${advice}`)
    }
    if (differs && !outdated) data = await build(own, data.settings)
    const built = data
    const floor = await pace(() => new Floor(built.triangles), true)
    const surface = await pace(() => new Surface(wasm, built, floor), true)
    if (signal.aborted) return undefined
    const bytes = wasm.HEAPU8.length + data.triangles.byteLength
    return () => this.install(engine, surface, bytes)
  }

  private install(engine: Engine, surface: Surface, bytes: number): void {
    this.memory?.free()
    this.memory = engine.heaps
      .within(this.scope, 'navigation')
      .allocate('navmesh', this.name, bytes, () => this.ground.setSurface(null))
    this.ground.setSurface(surface)
  }

  private isSurveyed(engine: Engine): boolean {
    this.hasChanged(engine)
    return this.survey.loaded
  }

  private hasChanged(engine: Engine): boolean {
    const before = this.print
    engine.system(Stage).update()
    this.print = this.survey.print()
    return this.print !== before
  }

  private fail(engine: Engine, error: unknown): void {
    this.memory?.free()
    const { src } = this.options
    engine.log.error(
      src === undefined ? `${this.label} could not be built` : `Could not load the navmesh "${src}"`,
      error,
    )
  }
}
