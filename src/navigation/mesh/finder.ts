import type Recast from '@recast-navigation/wasm'
import { Vector3 } from 'three'
import { writeVector } from '../../math/write-vector.js'
import { across, type Route } from './route.js'
import type { Surface } from './surface.js'

/** Detour numbers the nodes of a search in 16 bits. */
const MOST_NODES = 65_535
const OUT_OF_ROOM = (1 << 4) | (1 << 5)
const STARTS_LINK = 4
/** How many polygons a line of sight may cross, and how many are tried for the nearest to a goal out of reach. */
const MOST_CROSSED = 256
/** Where a `dtRaycastHit` points to its list of polygons, in words. The bindings cannot set it. */
const HIT_PATH = 5
/** Corners lie on walls, so a line that ends this near one has reached it. Metres. */
const GRAZE = 0.02
/** How wide of a corner a way passes, in cells. */
const BERTH = 0.4

/** Asks Detour about a surface, into buffers that it keeps. */
export class Finder {
  /** The polygons that searches have visited, roughly, for sharing them out over ticks. */
  work = 0
  private readonly room: number
  private readonly query: Recast.NavMeshQuery
  private readonly filter: Recast.dtQueryFilter
  private readonly ref: Recast.UnsignedIntRef
  private readonly count: Recast.IntRef
  private readonly point: Recast.Vec3
  private readonly over: Recast.BoolRef
  private readonly hit: Recast.dtRaycastHit
  private readonly path: Recast.UnsignedIntArray
  private readonly refs: Recast.UnsignedIntArray
  private readonly parents: Recast.UnsignedIntArray
  private readonly floats: Recast.FloatArray
  private readonly flags: Recast.UnsignedCharArray
  private readonly a = [0.5, 0.5, 0.5]
  private readonly b = [0.5, 0.5, 0.5]
  private readonly start = new Vector3()
  private readonly end = new Vector3()
  private readonly spare = new Vector3()
  private readonly probe = new Vector3()

  constructor(private readonly surface: Surface) {
    const { wasm } = surface
    this.room = Math.min(MOST_NODES, surface.polygons * 4 + 4096)
    this.query = new wasm.NavMeshQuery()
    this.query.init(surface.mesh, this.room)
    this.filter = new wasm.dtQueryFilter()
    this.ref = new wasm.UnsignedIntRef()
    this.count = new wasm.IntRef()
    this.point = new wasm.Vec3()
    this.over = new wasm.BoolRef()
    this.path = new wasm.UnsignedIntArray()
    this.refs = new wasm.UnsignedIntArray()
    this.parents = new wasm.UnsignedIntArray()
    this.floats = new wasm.FloatArray()
    this.flags = new wasm.UnsignedCharArray()
    for (const array of [this.refs, this.parents, this.flags]) array.resize(this.room)
    this.floats.resize(this.room * 3)
    this.hit = new wasm.dtRaycastHit()
    this.hit.maxPath = MOST_CROSSED
    const crossed = wasm._malloc(MOST_CROSSED * 4)
    wasm.HEAPU32[wasm.getPointer(this.hit) / 4 + HIT_PATH] = crossed
  }

  /** Writes the nearest point of the mesh, however far, and gives its polygon: 0 if obstacles cover it all. */
  nearest(to: Readonly<Vector3>, target: Vector3): number {
    const { bounds, settings } = this.surface
    const inside = bounds.clampPoint(to, this.spare)
    // A floor that is underfoot, or in jumping distance, comes before a nearer ledge.
    let ref = this.within(inside, GRAZE, settings.agentHeight / 2)
    if (ref && this.over.value) return this.take(ref, target)
    if ((ref = this.below(inside))) return this.take(ref, target)
    const farthest = bounds.min.distanceTo(bounds.max) * 2 + settings.agentHeight * 2
    for (let reach = settings.agentHeight; reach <= farthest; reach *= 2) {
      if (!(ref = this.within(inside, reach, reach))) continue
      // The corner of a box is further than what lies just outside its side.
      const distance = inside.distanceTo(this.point)
      return this.take(distance > reach ? this.within(inside, distance, distance) : ref, target)
    }
    return 0
  }

  /** Whether one can walk straight from one point of the mesh to another. */
  sees(from: Readonly<Vector3>, to: Readonly<Vector3>): boolean {
    const { hit } = this
    const storey = this.surface.settings.agentHeight / 2
    const ref = this.within(from, GRAZE, storey)
    if (!ref) return false
    writeVector(from, this.a)
    writeVector(to, this.b)
    this.query.raycast(ref, this.a, this.b, this.filter, 0, hit, 0)
    if (hit.pathCount === 0 || (hit.t < 1 && (1 - hit.t) * across(from, to) > GRAZE)) return false
    // The ray takes no notice of height, and may have ended above or below.
    return this.closestOn(hit.get_path(hit.pathCount - 1), to, this.spare).distanceTo(to) < storey
  }

  /** Fills in the way to a goal, or to the nearest point to it that can be reached. */
  plan(from: Readonly<Vector3>, goal: Readonly<Vector3>, route: Route): void {
    const { start, end, path } = this
    const { agentRadius, agentHeight, cellSize } = this.surface.settings
    const first = this.nearest(from, start)
    const last = this.nearest(goal, end)
    route.complete = route.unfinished = false
    if (!first || !last) return route.resize(0)
    const status = this.search(first, last)
    const reached = path.get(path.size - 1)
    if (reached === last) {
      // The mesh keeps off walls, and a goal beside one is as good as on it.
      route.complete = across(end, goal) <= agentRadius + cellSize * 2 && Math.abs(end.y - goal.y) <= agentHeight
    } else {
      route.unfinished = (status & OUT_OF_ROOM) !== 0
      this.work += this.surface.polygons
      const best = this.approach(reached, goal)
      if (best !== reached) this.search(first, best)
    }
    this.straighten(route)
  }

  private search(first: number, last: number): number {
    const { query, start, end, path } = this
    const status = query.findPath(first, last, start.toArray(this.a), end.toArray(this.b), this.filter, path, this.room)
    this.work += 16 + path.size * 4
    return status
  }

  /** Detour's nearest polygon is judged by the middles of edges. This looks round it for a nearer point, and ends there. */
  private approach(reached: number, goal: Readonly<Vector3>): number {
    const { query, end, spare, refs, count } = this
    let best = reached
    const radius = this.closestOn(reached, goal, end).distanceTo(goal) + this.surface.tileWidth
    const centre = goal.toArray(this.a)
    query.findPolysAroundCircle(
      reached,
      centre,
      radius,
      this.filter,
      refs,
      this.parents,
      this.floats,
      count,
      MOST_CROSSED,
    )
    for (let i = 0; i < count.value; i++) {
      if (this.closestOn(refs.get(i), goal, spare).distanceTo(goal) >= end.distanceTo(goal) - GRAZE) continue
      best = refs.get(i)
      end.copy(spare)
    }
    return best
  }

  private straighten(route: Route): void {
    const { floats, flags, refs, count } = this
    const from = this.start.toArray(this.a)
    this.query.findStraightPath(from, this.end.toArray(this.b), this.path, floats, flags, refs, count, this.room, 0)
    route.resize(count.value)
    for (let i = 0; i < route.count; i++) {
      route.corners[i].set(floats.get(i * 3), floats.get(i * 3 + 1), floats.get(i * 3 + 2))
      const isLink = flags.get(i) & STARTS_LINK && i + 1 < route.count
      route.arcs[i] = isLink ? this.surface.mesh.getOffMeshConnectionByRef(refs.get(i)).userId / 1000 : -1
    }
    for (let i = 1; i < route.count - 1; i++)
      if (route.arcs[i] < 0 && route.arcs[i - 1] < 0) this.widen(route.corners, i)
    route.measure()
  }

  /** One who aims at the very corner of a wall can end up a hair short of it, and scrape along its side. */
  private widen(corners: Vector3[], i: number): void {
    const { spare, start } = this
    const { cellSize, agentHeight } = this.surface.settings
    spare
      .subVectors(corners[i], corners[i - 1])
      .setY(0)
      .normalize()
    spare.add(
      start
        .subVectors(corners[i], corners[i + 1])
        .setY(0)
        .normalize(),
    )
    spare.setLength(cellSize * BERTH).add(corners[i])
    if (this.within(spare, GRAZE, agentHeight / 4) && this.over.value) corners[i].copy(this.point)
  }

  /** The polygon under a point in mid-air, such as a head. The rim of a balcony is no mesh, but is not mid-air. */
  private below(point: Readonly<Vector3>): number {
    const { surface, probe } = this
    const half = surface.settings.agentHeight / 2
    if (surface.settle(probe.copy(point))) return 0
    probe.y -= half
    const ref = this.within(probe, GRAZE, half)
    return ref && this.over.value && Math.abs(this.point.y - probe.y) <= half ? ref : 0
  }

  private within(centre: Readonly<Vector3>, sideways: number, upright: number): number {
    const { b, ref } = this
    b[0] = b[2] = sideways
    b[1] = upright
    ref.value = 0
    writeVector(centre, this.a)
    this.query.findNearestPoly(this.a, b, this.filter, ref, this.point, this.over)
    return ref.value
  }

  private take(ref: number, target: Vector3): number {
    target.copy(this.point)
    return ref
  }

  private closestOn(ref: number, to: Readonly<Vector3>, target: Vector3): Vector3 {
    writeVector(to, this.b)
    this.query.closestPointOnPoly(ref, this.b, this.point, this.over)
    return target.copy(this.point)
  }
}
