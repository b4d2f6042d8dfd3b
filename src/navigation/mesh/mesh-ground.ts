import { Vector3 } from 'three'
import type { Identities } from '../../contracts/saved.js'
import { inOrder } from '../../scene/in-order.js'
import type { Build, Ground, Pen, Walker } from '../ground.js'
import { Crowd } from './crowd.js'
import { Finder } from './finder.js'
import { Fixtures } from './fixtures.js'
import { MeshWalker, type Terrain } from './mesh-walker.js'
import { readPolygons, type Polygons } from './polygons.js'
import type { SavedMesh } from './saved-shapes.js'
import type { Surface } from './surface.js'

/** What one tick may spend: polygons searched, and tiles made again. */
const WORK_PER_TICK = 2000
const TILES_PER_TICK = 2

/** The walkers, obstacles and links of a `<NavMesh>`, which outlast each build of it. */
export class MeshGround implements Ground {
  version = 0
  terrain: Terrain | null = null
  readonly fixtures = new Fixtures()
  readonly walkers: MeshWalker[] = []
  /** The walker whose turn it is to plan. */
  turn = 0
  /** Whether its walkers are where a save had them on another mesh, and stand still until that has been built. */
  awaitsBuild = false
  private read: Polygons | null = null

  get polygons(): Polygons | null {
    return this.terrain && (this.read ??= readPolygons(this.terrain.surface))
  }

  setSurface(surface: Surface | null): void {
    for (const walker of this.walkers) walker.unseat()
    this.awaitsBuild = false
    this.terrain = surface && { surface, finder: new Finder(surface), crowd: new Crowd(surface) }
    this.fixtures.reset()
    if (this.terrain) this.fixtures.update(this.terrain.surface, this.terrain.finder, Infinity)
    else for (const walker of this.walkers) walker.velocity.set(0, 0, 0)
    this.changed()
    if (this.terrain) this.seatAll(this.terrain)
  }

  join(position: Readonly<Vector3>, build: Build): Walker {
    const walker = new MeshWalker(position, build, this)
    this.walkers.push(walker)
    return walker
  }

  step(seconds: number): void {
    const { terrain, walkers } = this
    if (!terrain || this.awaitsBuild) return
    const { surface, finder, crowd } = terrain
    if (this.fixtures.update(surface, finder, TILES_PER_TICK)) this.changed()
    this.seatAll(terrain)
    finder.work = Math.max(0, finder.work - WORK_PER_TICK)
    for (let asked = 0; asked < walkers.length && finder.work < WORK_PER_TICK; asked++) {
      this.turn = (this.turn + 1) % walkers.length
      if (walkers[this.turn].canPlan) walkers[this.turn].plan(terrain)
    }
    for (let i = 0; i < walkers.length; i++) walkers[i].steer(terrain, seconds)
    crowd.step(seconds)
    for (let i = 0; i < walkers.length; i++) walkers[i].move(terrain, seconds)
  }

  /** Leaves every walker without a seat, which each then takes back. */
  restore(saved: SavedMesh | undefined, order: readonly unknown[], ids: Identities): void {
    const { terrain, walkers, fixtures } = this
    if (!terrain) return
    const { surface, finder, crowd } = terrain
    const same = saved?.build === surface.print ? saved : undefined
    for (const walker of walkers) walker.unseat()
    Object.assign(walkers, inOrder(walkers, order))
    surface.restore(same?.tiles ?? [])
    if (same) fixtures.restore(same.fixtures, surface, ids)
    else {
      fixtures.reset()
      fixtures.update(surface, finder, Infinity)
    }
    crowd.clear(same?.capacity ?? 0)
    crowd.seated = same?.seated ?? 0
    crowd.restored = same !== undefined
    finder.work = same?.work ?? 0
    this.turn = same?.turn ?? 0
    this.changed()
  }

  outline(pen: Pen): void {
    const { polygons } = this
    if (!polygons) return
    for (const { a, b, c } of polygons.triangles) pen.triangle(a, b, c)
    for (const [from, to] of polygons.borders) pen.line(from, to, 'border')
    for (const { ends, oneWay } of this.fixtures.bridges) {
      pen.line(new Vector3().fromArray(ends), new Vector3().fromArray(ends, 3), oneWay ? 'one-way' : 'link')
    }
  }

  drop(walker: MeshWalker): void {
    const index = this.walkers.indexOf(walker)
    if (index >= 0) this.walkers.splice(index, 1)
  }

  private seatAll(terrain: Terrain): void {
    const { walkers } = this
    if (terrain.crowd.reserve(walkers.length)) for (const walker of walkers) walker.unseat()
    for (let i = 0; i < walkers.length; i++) walkers[i].sit(terrain)
  }

  private changed(): void {
    this.version++
    this.read = null
    for (const walker of this.walkers) walker.meshChanged()
  }
}
