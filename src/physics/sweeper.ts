import { Quaternion, Vector3, type Object3D, type Vector3Like } from 'three'
import { carries } from './carried.js'
import type { Collider, Rapier, RawBody } from './rapier.js'
import type { Space } from './space.js'

const UPRIGHT = new Quaternion()
const DOWN = new Vector3(0, -1, 0)

/** What a sweep met. It is overwritten by the next. */
export class Touch {
  collider!: Collider
  distance = 0
  readonly point = new Vector3()
  readonly normal = new Vector3()
}

/** The casts that one character makes: through triggers, itself and what it carries. */
export class Sweeper {
  self: RawBody | undefined
  /** What it meets. Default everything. */
  accepts: ((collider: Collider) => boolean) | undefined
  private readonly touch = new Touch()
  private readonly ray: InstanceType<Rapier['Ray']>
  private readonly groups: number
  private readonly flags: number
  private readonly overlaps: Collider[] = []

  constructor(
    private readonly space: Space,
    private readonly character: Object3D,
  ) {
    this.ray = new space.rapier.Ray(new Vector3(), DOWN)
    this.groups = space.groups.encode({ group: 'player' })
    this.flags = space.rapier.QueryFilterFlags.EXCLUDE_SENSORS
  }

  /** `direction` has length 1. The shape stops `gap` short of what it meets, and is free to leave what it starts in. */
  sweep(shape: Collider['shape'], from: Vector3, direction: Vector3, distance: number, gap: number): Touch | null {
    const { flags, groups, self } = this
    const hit = this.space.world.castShape(
      from,
      UPRIGHT,
      direction,
      shape,
      gap,
      distance,
      false,
      flags,
      groups,
      undefined,
      self,
      this.meets,
    )
    return hit && this.keep(hit.collider, hit.time_of_impact, hit.witness1, hit.normal1)
  }

  /** A ray straight down. It is exact, where a sweep is good to about a millimetre. */
  drop(from: Vector3, distance: number): Touch | null {
    const { flags, groups, self, ray } = this
    ray.origin = from
    const hit = this.space.world.castRayAndGetNormal(ray, distance, true, flags, groups, undefined, self, this.meets)
    if (!hit || hit.timeOfImpact === 0) return null
    const touch = this.keep(hit.collider, hit.timeOfImpact, from, hit.normal)
    touch.point.y -= touch.distance
    return touch
  }

  /** Moves `centre` out of whatever fixed or kinematic thing the shape is in. */
  escape(shape: Collider['shape'], centre: Vector3, gap: number): void {
    const { space, groups, self, overlaps } = this
    const flags = this.flags | space.rapier.QueryFilterFlags.EXCLUDE_DYNAMIC
    space.world.intersectionsWithShape(centre, UPRIGHT, shape, this.collect, flags, groups, undefined, self, this.meets)
    while (overlaps.length > 0) {
      const contact = overlaps.pop()!.contactShape(shape, centre, UPRIGHT, 0)
      if (contact && contact.distance < 0)
        centre.addScaledVector(this.touch.normal.copy(contact.normal1), gap - contact.distance)
    }
  }

  /** Visits the dynamic bodies that the shape is in. */
  overlapping(shape: Collider['shape'], centre: Vector3, visit: (collider: Collider) => void): void {
    const { space, groups, self, overlaps } = this
    const flags = this.flags | space.rapier.QueryFilterFlags.ONLY_DYNAMIC
    space.world.intersectionsWithShape(centre, UPRIGHT, shape, this.collect, flags, groups, undefined, self)
    while (overlaps.length > 0) visit(overlaps.pop()!)
  }

  private readonly meets = (collider: Collider): boolean =>
    !carries(this.space, this.character, collider) && (this.accepts?.(collider) ?? true)

  private readonly collect = (collider: Collider): boolean => this.overlaps.push(collider) > 0

  private keep(collider: Collider, distance: number, point: Vector3Like, normal: Vector3Like): Touch {
    const { touch } = this
    touch.collider = collider
    touch.distance = distance
    touch.point.copy(point)
    touch.normal.copy(normal)
    return touch
  }
}
