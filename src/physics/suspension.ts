import { Vector3, type Vector3Like } from 'three'
import { Floors } from '../contracts/floors.js'
import { BodyPoses } from './body-poses.js'
import { Casts } from './casts.js'
import type { RawBody } from './rapier.js'
import type { Space } from './space.js'
import type { Walk } from './walk.js'

/** How far down something to land on is looked for, in metres. */
const DEPTH = 1e4
/** The longest drops that are taken to be meant while the nearest level is on its way: in play, and after a teleport. In metres. */
const JUMP_DROP = 2
const TELEPORT_DROP = 0.3
/** A walker that was stopped at an edge may go on if there is ground this far along its way, in metres. */
const WAY_BACK = 0.3
/** A body that sinks more slowly than this has something under it, and needs no ray. In metres per second. */
const FALLING = 0.01

const DOWN = new Vector3(0, -1, 0)

const ahead = new Vector3()
const origin = new Vector3()
const position = new Vector3()
const motion = new Vector3()

/** While a floor is loading, stops the bodies that have nothing under them, since it may be theirs. */
export class Suspension {
  readonly stopped = new Set<RawBody>()
  private readonly unsafe: RawBody[] = []
  private floorIsLoading = false
  private floors: Floors | undefined
  private readonly poses: BodyPoses
  private readonly casts: Casts
  private readonly sieve = { groups: undefined, self: undefined as RawBody | undefined, meets: () => true }

  /** `bodies` are the dynamic ones. */
  constructor(
    private readonly space: Space,
    private readonly bodies: readonly RawBody[],
  ) {
    this.poses = new BodyPoses(space.rapier)
    this.casts = new Casts(space, this.sieve, space.rapier.QueryFilterFlags.EXCLUDE_DYNAMIC)
  }

  update(floorIsLoading: boolean): void {
    this.floorIsLoading = floorIsLoading
    this.floors = this.space.engine.systems.find(Floors)
    if (floorIsLoading || this.floors || this.stopped.size > 0) this.review()
  }

  /** Whether a character must stay where it is in this tick, because it would fall through a level that is not there. */
  holdsBack({ feet, wish, velocity, grounded, sweeper: { self } }: Walk): boolean {
    const missing = this.space.engine.systems.find(Floors)?.missingAt(feet, false) ?? 'none'
    if (missing === 'none') return false
    const teleported = !grounded && velocity.lengthSq() === 0
    const depth = missing === 'any' ? DEPTH : teleported ? TELEPORT_DROP : JUMP_DROP
    if (!this.isOverNothing(feet, self, depth)) return false
    if (!this.isOverNothing(ahead.copy(wish).setLength(WAY_BACK).add(feet), self, depth)) return false
    velocity.x = velocity.z = 0
    return true
  }

  isOverNothing({ x, y, z }: Vector3Like, self?: RawBody, depth = DEPTH): boolean {
    this.sieve.self = self
    this.casts.range = depth + 0.1
    return !this.casts.ray(origin.set(x, y + 0.1, z), DOWN, false)
  }

  private review(): void {
    const { stopped, space, floorIsLoading, floors } = this
    if (!floorIsLoading && stopped.size > 0) {
      for (const raw of stopped) {
        if (space.alive(raw) && this.awaitsLevel(raw, floors)) continue
        space.alive(raw)?.setEnabled(true)
        stopped.delete(raw)
      }
    }
    if (floorIsLoading || floors) this.bodies.forEach(this.noteIfUnsafe)
    if (this.unsafe.length > 0) this.stopUnsafe()
  }

  /** The order changes what Rapier does next. A load keeps the bodies' handles, but not the order in which they are listed. */
  private stopUnsafe(): void {
    for (const raw of this.unsafe.splice(0).toSorted((a, b) => a.handle - b.handle)) {
      raw.setEnabled(false)
      this.stopped.add(raw)
    }
  }

  private readonly noteIfUnsafe = (raw: RawBody): void => {
    const { stopped, floorIsLoading, floors } = this
    if (stopped.has(raw) || raw.isSleeping()) return
    this.read(raw)
    if (floorIsLoading ? this.isOverNothing(position, raw) : motion.y <= -FALLING && this.awaitsLevel(raw, floors))
      this.unsafe.push(raw)
  }

  private awaitsLevel(raw: RawBody, floors: Floors | undefined): boolean {
    if (!floors) return false
    this.read(raw)
    return floors.missingAt(position, true) !== 'none' && this.isOverNothing(position, raw)
  }

  private read(raw: RawBody): void {
    this.poses.readMotion(this.space.world.bodies, raw, position, motion)
  }
}
