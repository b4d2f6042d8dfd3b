import type Recast from '@recast-navigation/wasm'
import { MathUtils, type Vector3 } from 'three'
import { cos, sin } from '../../math/portable.js'
import { writeVector } from '../../math/write-vector.js'
import type { Build } from '../ground.js'
import { readSeat, writeSeat } from './saved-seat.js'
import type { SavedSeat } from './saved-shapes.js'
import type { Surface } from './surface.js'

/** How an agent treats others: it steers round them, pushes on, or slips through. */
export type Manner = 'steer' | 'push' | 'slip'

const AVOIDS = 2
const WALKING = 1
/** Full speed takes an eighth of a second. */
export const BRISKNESS = 8
/** How far an agent looks for others, at least and at most, in its radii. */
const LOOKOUT = { least: 3, most: 8 }
const MOST_NEIGHBOURS = 6
/** Detour cannot part two who stand on the very same spot, so each is seated this far off, in metres. */
const NUDGE = 0.0005
/** Detour takes two agents to be on different floors if their mean height is less than the gap between them. */
const ON_NO_FLOOR = -1e6

/** One agent in Detour's crowd. Detour is told only a velocity, since its own paths stop at 256 polygons. */
export class Seat<Owner> {
  private readonly agent: Recast.dtCrowdAgent
  private readonly params: Recast.dtCrowdAgentParams
  /** What Detour has been told. V8 boxes each fraction on its way there, so only changes are sent. */
  private readonly told = { radius: NaN, height: NaN, speed: NaN, slips: false }

  constructor(
    private readonly crowd: Crowd<Owner>,
    private readonly index: number,
    readonly owner: Owner,
  ) {
    this.agent = crowd.detour.getEditableAgent(index)
    this.params = this.agent.params
  }

  /** False once an obstacle has taken away all the mesh near it. */
  get onMesh(): boolean {
    return this.agent.state === WALKING
  }

  get neighbours(): number {
    return this.agent.nneis
  }

  neighbour(nth: number): Owner | undefined {
    return this.crowd.seats[this.agent.get_neis(nth).idx]?.owner
  }

  drive(velocity: Readonly<Vector3>, build: Build, manner: Manner): void {
    const { params, crowd, told } = this
    const slips = manner === 'slip'
    if (
      told.radius !== build.radius ||
      told.height !== build.height ||
      told.speed !== build.speed ||
      told.slips !== slips
    ) {
      told.slips = slips
      told.height = build.height
      params.radius = told.radius = build.radius
      params.height = slips ? ON_NO_FLOOR : build.height
      params.maxSpeed = told.speed = build.speed
      params.maxAcceleration = Math.max(build.speed, 1) * BRISKNESS
    }
    // Detour picks the nearest from the first 32 in range, so in a throng a long look would miss those who touch.
    const full = this.neighbours === MOST_NEIGHBOURS
    const range = 1.1 * (full ? Math.sqrt(this.agent.get_neis(MOST_NEIGHBOURS - 1).dist) : params.collisionQueryRange)
    params.collisionQueryRange = MathUtils.clamp(range, build.radius * LOOKOUT.least, build.radius * LOOKOUT.most)
    // Steering also shies from walls, which would only slow an agent that is alone.
    params.updateFlags = manner === 'steer' && this.neighbours > 0 ? AVOIDS : 0
    writeVector(velocity, crowd.triple)
    crowd.detour.requestMoveVelocity(this.index, crowd.triple)
  }

  halt(): void {
    for (let axis = 0; axis < 3; axis++) this.agent.set_vel(axis, 0)
  }

  read(target: Vector3): Vector3 {
    const { agent } = this
    return target.set(agent.get_npos(0), agent.get_npos(1), agent.get_npos(2))
  }

  save(): SavedSeat {
    return readSeat(this.agent, this.index, this.crowd.surface)
  }

  leave(): void {
    this.crowd.detour.removeAgent(this.index)
    this.crowd.seats[this.index] = undefined
  }
}

/** Keeps agents on the mesh and out of each other. */
export class Crowd<Owner> {
  readonly detour: Recast.dtCrowd
  readonly seats: (Seat<Owner> | undefined)[] = []
  readonly triple = [0.5, 0.5, 0.5]
  private readonly params: Recast.dtCrowdAgentParams
  private readonly noDebug: Recast.dtCrowdAgentDebugInfo
  capacity = 0
  seated = 0
  /** Whether it is as a save had it, so that saved seats mean what they did. */
  restored = false

  constructor(readonly surface: Surface) {
    const { wasm } = surface
    this.detour = new wasm.dtCrowd()
    this.params = new wasm.dtCrowdAgentParams()
    this.params.obstacleAvoidanceType = this.params.queryFilterType = this.params.updateFlags = 0
    this.noDebug = wasm.wrapPointer(0, wasm.dtCrowdAgentDebugInfo)
  }

  /** Makes room, and says whether that has unseated everyone. */
  reserve(count: number): boolean {
    // Spare seats also give Detour room to list an agent in more cells of its grid, which a wide one needs.
    if (count * 2 <= this.capacity) return false
    this.clear(Math.max(32, count * 4))
    return true
  }

  /** Forgets every seat. */
  clear(capacity: number): void {
    const { settings, mesh } = this.surface
    this.capacity = capacity
    this.seats.length = 0
    if (capacity === 0) return
    this.detour.init(this.capacity, settings.agentRadius * 0.75, mesh.getNavMesh())
    // Fewer trial velocities than Detour's default, and a look ahead short enough for a dense crowd to keep walking.
    const avoidance = this.detour.getObstacleAvoidanceParams(0)
    Object.assign(avoidance, { velBias: 0.5, horizTime: 1.5, adaptiveDivs: 7, adaptiveRings: 2, adaptiveDepth: 2 })
  }

  /** Gives back a saved seat, unless the mesh or the crowd has moved on. */
  reseat(owner: Owner, saved: SavedSeat): Seat<Owner> | null {
    const { index } = saved
    if (!this.restored || index >= this.capacity || this.seats[index]) return null
    this.detour.updateAgentParameters(index, this.params)
    writeSeat(this.detour.getEditableAgent(index), saved, this.surface)
    return (this.seats[index] = new Seat(this, index, owner))
  }

  seat(owner: Owner, at: Readonly<Vector3>): Seat<Owner> {
    const { triple } = this
    at.toArray(triple)
    triple[0] += NUDGE * cos(this.seated)
    triple[2] += NUDGE * sin(this.seated++)
    const index = this.detour.addAgent(triple, this.params)
    return (this.seats[index] = new Seat(this, index, owner))
  }

  step(seconds: number): void {
    this.restored = false
    if (this.capacity > 0) this.detour.update(seconds, this.noDebug)
  }
}
