import { Vector3 } from 'three'
import type { BodyHandle } from './body-handle.js'
import { goTogether } from './carried.js'
import type { Collider, Manifold } from './rapier.js'
import type { Space } from './space.js'

const facing = new Vector3()

/** Tells a body that `other` has begun to touch it. `normal` points from the other towards it. */
export function tell(self: BodyHandle, other: BodyHandle, point: Vector3, normal: Vector3, strength: number): void {
  self.collided({
    other: other.actor,
    otherInstanceId: other.instanceId,
    otherBody: other,
    instanceId: self.instanceId,
    point,
    normal,
    strength,
  })
}

/** The speed that an impulse between two colliders took off their approach. */
export const strengthOf = (impulse: number, collider: Collider, other: Collider): number =>
  impulse * (inverseMass(collider) + inverseMass(other))

function inverseMass(collider: Collider): number {
  const raw = collider.parent()
  return raw?.isDynamic() ? raw.invMass() : 0
}

/** Faces of a level whose normals have a cosine above this are one surface. */
const SAME_SURFACE = 0.8
/** A surface must have been left alone this many ticks for meeting it to be a new collision. */
const SURFACE_MEMORY = 6

export interface Surface {
  readonly normal: Vector3
  tick: number
}

/** The sum of the manifolds of one touch. */
export class Contact {
  readonly point = new Vector3()
  readonly normal = new Vector3()
  impulse = 0
  points = 0

  add(manifold: Manifold, flipped: boolean): void {
    const points = manifold.numSolverContacts()
    for (let i = 0; i < points; i++) this.point.add(manifold.solverContactPoint(i))
    for (let i = 0; i < manifold.numContacts(); i++) this.impulse += manifold.contactImpulse(i)
    this.normal.addScaledVector(facing.copy(manifold.normal()), flipped ? points : -points)
    this.points += points
  }
}

/** Two colliders that touch. With a level's triangles they may touch in one place after another without ever parting. */
export class Pair {
  private lasting: boolean | undefined
  private contact: Contact | null = null
  private touching = false

  constructor(
    private readonly space: Space,
    private readonly listener: Listener,
    readonly collider: Collider,
    readonly other: Collider,
    readonly surfaces: Surface[],
  ) {}

  /** Reads it, and returns whether it must be read after the next step too. */
  again(): boolean {
    const { collider, other } = this
    const { TriMesh } = this.space.rapier.ShapeType
    const touching = this.read()
    this.lasting ??=
      touching && (!!this.listener.feel || collider.shapeType() === TriMesh || other.shapeType() === TriMesh)
    return (touching && this.lasting) || !this.listener.followed.delete(other)
  }

  /** Reports what is newly touched. Returns whether they still touch. */
  private read(): boolean {
    const { space, collider, other } = this
    const { colliders } = space.world
    if (colliders.get(collider.handle) !== collider || colliders.get(other.handle) !== other) return false
    if (this.listener.feel) return this.listener.feel(other)
    if (this.surfaces.length > 0 && !isMoving(collider) && !isMoving(other)) {
      for (let i = 0; i < this.surfaces.length; i++) this.surfaces[i].tick = space.engine.tick
      return true
    }
    this.touching = false
    space.world.contactPair(collider, other, this.gather)
    const { contact } = this
    if (!contact) return this.touching
    this.contact = null
    this.surfaces.push({ normal: contact.normal.normalize().clone(), tick: space.engine.tick })
    const strength = strengthOf(contact.impulse, collider, other)
    tell(this.listener.self, space.ownerOf(other), contact.point.divideScalar(contact.points), contact.normal, strength)
    return true
  }

  private readonly gather = (manifold: Manifold, flipped: boolean): void => {
    if (manifold.numSolverContacts() === 0) return
    const { surfaces } = this
    const { tick } = this.space.engine
    this.touching = true
    facing.copy(manifold.normal()).multiplyScalar(flipped ? 1 : -1)
    for (let i = surfaces.length - 1; i >= 0; i--) {
      if (tick - surfaces[i].tick > SURFACE_MEMORY) surfaces.splice(i, 1)
      else if (surfaces[i].normal.dot(facing) > SAME_SURFACE) {
        // It follows the surface, so that a curved one stays the same one.
        surfaces[i].normal.copy(facing)
        surfaces[i].tick = tick
        return
      }
    }
    this.contact ??= new Contact()
    this.contact.add(manifold, flipped)
  }
}

function isMoving(collider: Collider): boolean {
  const raw = collider.parent()
  return raw !== null && !raw.isFixed() && !raw.isSleeping()
}

export interface Listener {
  readonly self: BodyHandle
  /** What it touches and is reading. */
  readonly followed: WeakSet<Collider>
  /** What it touched in a saved game, which Rapier will report as new if it has started afresh. */
  readonly remembered: Map<Collider, Surface[]>
  /** A character reads its own contacts, and tells both sides. Returns whether they still touch. */
  readonly feel?: (other: Collider) => boolean
}

/** An agent has a second collider, for triggers to sense. Its solid one stands for both in collisions. */
export function solidOf(space: Space, collider: Collider): Collider {
  const owner: BodyHandle & { readonly solid?: Collider } = space.ownerOf(collider)
  return owner.solid ?? collider
}

function follow(space: Space, collider: Collider, other: Collider): void {
  const listener = space.listeners.get(collider)
  // r3f-rapier calls once for each manifold of the pair.
  if (!listener || listener.followed.has(other)) return
  if (space.listeners.get(other)?.feel || solidOf(space, other) !== other || goTogether(space, collider, other)) return
  listener.followed.add(other)
  const known = listener.remembered.get(other)?.filter(({ tick }) => space.engine.tick - tick <= SURFACE_MEMORY)
  listener.remembered.delete(other)
  space.afterSubstep.push(new Pair(space, listener, collider, other, known ?? []))
}

/** Reports each new touch of a collider once, however many triangles of a level it lands on. */
export function listenForContacts(space: Space, collider: Collider, self: BodyHandle, feel?: Listener['feel']): void {
  space.listeners.set(collider, { self, followed: new WeakSet(), remembered: new Map(), feel })
  collider.setActiveEvents(space.rapier.ActiveEvents.COLLISION_EVENTS)
  space.backend.listen(collider.handle, { onContact: (other) => follow(space, collider, other) })
}
