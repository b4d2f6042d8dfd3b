import { Quaternion, Vector3, type Object3D } from 'three'
import { carries } from './carried.js'
import { Casts, type Round, type Sieve, type Touch } from './casts.js'
import type { Collider, RawBody } from './rapier.js'
import type { Space } from './space.js'

const UPRIGHT = new Quaternion()
const DOWN = new Vector3(0, -1, 0)

const normal = new Vector3()

/** The casts that one character makes: through triggers, itself and what it carries. */
export class Sweeper implements Sieve {
  self: RawBody | undefined
  /** What it meets. Default everything. */
  accepts: ((collider: Collider) => boolean) | undefined
  readonly groups: number
  private readonly casts: Casts

  constructor(
    private readonly space: Space,
    private readonly character: Object3D,
  ) {
    this.groups = space.groups.encode({ group: 'player' })
    this.casts = new Casts(space, this)
  }

  /** `direction` has length 1. The shape stops `gap` short of what it meets, and is free to leave what it starts in. */
  sweep(shape: Round, from: Vector3, direction: Vector3, distance: number, gap: number): Touch | null {
    const { casts } = this
    casts.range = distance
    casts.gap = gap
    return casts.sweep(shape, from, direction)
  }

  /** A ray straight down. It is exact, where a sweep is good to about a millimetre. */
  drop(from: Vector3, distance: number): Touch | null {
    this.casts.range = distance
    const touch = this.casts.ray(from, DOWN, true)
    if (!touch || touch.distance === 0) return null
    touch.point.copy(from).y -= touch.distance
    return touch
  }

  /** Moves `centre` out of whatever fixed or kinematic thing the shape is in. */
  escape(shape: Round, centre: Vector3, gap: number): void {
    const overlaps = this.casts.overlaps(shape, centre, this.space.rapier.QueryFilterFlags.EXCLUDE_DYNAMIC)
    while (overlaps.length > 0) {
      const collider = overlaps.pop()!
      const contact = this.meets(collider) ? collider.contactShape(shape, centre, UPRIGHT, 0) : null
      if (contact && contact.distance < 0) centre.addScaledVector(normal.copy(contact.normal1), gap - contact.distance)
    }
  }

  /** Visits the dynamic bodies that the shape is in. */
  overlapping(shape: Round, centre: Vector3, visit: (collider: Collider) => void): void {
    const overlaps = this.casts.overlaps(shape, centre, this.space.rapier.QueryFilterFlags.ONLY_DYNAMIC)
    while (overlaps.length > 0) visit(overlaps.pop()!)
  }

  meets(collider: Collider): boolean {
    return !carries(this.space, this.character, collider) && (this.accepts?.(collider) ?? true)
  }
}
