import { MathUtils, Quaternion, Vector3, type Object3D } from 'three'
import { carries } from './carried.js'
import { Casts, type Round, type Sieve, type Touch } from './casts.js'
import type { Collider, RawBody } from './rapier.js'
import type { Space } from './space.js'

/** A triangle that is nearer than this to a shape's axis gives no way out. In metres. */
const PIERCED = 1e-3
const UPRIGHT = new Quaternion()
const DOWN = new Vector3(0, -1, 0)

const normal = new Vector3()
const spine = new Vector3()

function leaveSolid(collider: Collider, shape: Round, centre: Vector3, gap: number): void {
  const contact = collider.contactShape(shape, centre, UPRIGHT, 0)
  if (contact && contact.distance < 0) centre.addScaledVector(normal.copy(contact.normal1), gap - contact.distance)
}

/** Rapier's `contactShape` looks at the wrong place in a mesh, so this leaves the points that are nearest the shape's ends and middle. */
function leaveTriangles(collider: Collider, { radius, halfHeight = 0 }: Round, centre: Vector3, gap: number): void {
  for (let end = -1; end <= 1; end++) {
    spine.copy(centre).y += end * halfHeight
    const nearest = collider.projectPoint(spine, false)?.point
    if (!nearest) return
    spine.y = MathUtils.clamp(nearest.y, centre.y - halfHeight, centre.y + halfHeight)
    const distance = normal.subVectors(spine, nearest).length()
    if (distance > PIERCED && distance < radius) centre.addScaledVector(normal, (radius + gap - distance) / distance)
  }
}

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
      if (!this.meets(collider)) continue
      if (collider.shapeType() === this.space.rapier.ShapeType.TriMesh) leaveTriangles(collider, shape, centre, gap)
      else leaveSolid(collider, shape, centre, gap)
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
