import { Vector3, type Object3D } from 'three'
import { isWithin } from '../scene/object-or-ref.js'
import type { BodyHandle } from './body-handle.js'
import type { PhysicsWorld } from './physics-world.js'
import type { Collider, Rapier } from './rapier.js'

/** The hand's ray, which passes through characters. It is cast in every tick, so it keeps what `castRay` would make anew. */
export class Feeler {
  /** Of the latest ray, with length 1. */
  readonly direction = new Vector3()
  /** How far that went before it met a body, in metres. */
  distance = 0.5
  private readonly ray: InstanceType<Rapier['Ray']>
  private readonly groups: number
  private held: Object3D | undefined

  constructor(private readonly world: PhysicsWorld) {
    this.ray = new world.space.rapier.Ray(new Vector3(), this.direction)
    this.groups = world.space.groups.encodeQuery({})
  }

  feel(origin: Vector3, direction: Vector3, range: number, held?: Object3D): BodyHandle | null {
    const { ray, groups } = this
    const { space } = this.world
    if (!space.open) return null
    this.world.sync()
    this.direction.copy(direction).normalize()
    if (space.fresh.size > 0) return this.feelFresh(origin, range, held)
    ray.origin = origin
    this.held = held
    const flags = space.rapier.QueryFilterFlags.EXCLUDE_SENSORS
    const hit = space.world.castRay(ray, range, true, flags, groups, undefined, undefined, this.accepts)
    this.held = undefined
    if (!hit) return null
    this.distance = hit.timeOfImpact
    return space.ownerOf(hit.collider)
  }

  /** Rapier's own search does not know of colliders that are new since its last step. */
  private feelFresh(origin: Vector3, range: number, held?: Object3D): BodyHandle | null {
    const exclude = [...this.world.characters.items.map(({ object }) => object), held]
    const hit = this.world.queries.castRay(origin, this.direction, { range, exclude })
    if (hit) this.distance = hit.distance
    return (hit?.body as BodyHandle | undefined) ?? null
  }

  private readonly accepts = (collider: Collider): boolean => {
    const { actor } = this.world.space.ownerOf(collider)
    const { items } = this.world.characters
    for (let i = 0; i < items.length; i++) if (isWithin(actor, items[i].object)) return false
    return !isWithin(actor, this.held)
  }
}
