import { Vector3, type Object3D } from 'three'
import { isWithin } from '../scene/object-or-ref.js'
import type { BodyHandle } from './body-handle.js'
import { Casts, type Sieve } from './casts.js'
import type { PhysicsWorld } from './physics-world.js'
import type { Collider, RawBody } from './rapier.js'

/** The hand's ray, which passes through characters. */
export class Feeler implements Sieve {
  /** Of the latest ray, with length 1. */
  readonly direction = new Vector3()
  /** How far that went before it met a body, in metres. */
  distance = 0.5
  readonly groups: number
  private readonly casts: Casts
  private held: Object3D | undefined

  constructor(private readonly world: PhysicsWorld) {
    this.casts = new Casts(world.space, this)
    this.groups = world.space.groups.encodeQuery({})
  }

  /** The ray starts in the first character, as a rule. */
  get self(): RawBody | undefined {
    return this.world.characters.items.at(0)?.walk.sweeper.self
  }

  feel(origin: Vector3, direction: Vector3, range: number, held?: Object3D): BodyHandle | null {
    const { space } = this.world
    if (!space.open) return null
    this.world.sync()
    this.direction.copy(direction).normalize()
    if (space.fresh.size > 0) return this.feelFresh(origin, range, held)
    this.held = held
    this.casts.range = range
    const hit = this.casts.ray(origin, this.direction, false)
    this.held = undefined
    if (!hit) return null
    this.distance = hit.distance
    const { collider } = hit
    // The next ray that meets anything may be long in coming, and this would keep a level that has left.
    hit.collider = undefined!
    return space.ownerOf(collider)
  }

  /** Rapier's own search does not know of colliders that are new since its last step. */
  private feelFresh(origin: Vector3, range: number, held?: Object3D): BodyHandle | null {
    const exclude = [...this.world.characters.items.map(({ object }) => object), held]
    const hit = this.world.queries.castRay(origin, this.direction, { range, exclude })
    if (hit) this.distance = hit.distance
    return (hit?.body as BodyHandle | undefined) ?? null
  }

  meets(collider: Collider): boolean {
    const { actor } = this.world.space.ownerOf(collider)
    const { items } = this.world.characters
    for (let i = 0; i < items.length; i++) if (isWithin(actor, items[i].object)) return false
    return !isWithin(actor, this.held)
  }
}
