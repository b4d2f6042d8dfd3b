import { Vector3 } from 'three'
import type { BodyHandle } from './body-handle.js'
import type { Collider, Manifold } from './rapier.js'
import type { Space } from './space.js'

const facing = new Vector3()

/** Tells a body that `other` has begun to touch it. `normal` points from the other towards it. */
export function tell(self: BodyHandle, other: BodyHandle, point: Vector3, normal: Vector3, strength: number): void {
  self.collided({
    other: other.actor,
    otherInstanceId: other.instanceId,
    instanceId: self.instanceId,
    point,
    normal,
    strength,
  })
}

function inverseMass(collider: Collider): number {
  const raw = collider.parent()
  return raw?.isDynamic() ? raw.invMass() : 0
}

/** Faces of a level whose normals have a cosine above this are one surface. */
const SAME_SURFACE = 0.8
/** A surface must have been left alone this many ticks for meeting it to be a new collision. */
const SURFACE_MEMORY = 6

interface Contact {
  readonly point: Vector3
  readonly normal: Vector3
  impulse: number
  points: number
}

/** Two colliders that touch. With a level's triangles they may touch in one place after another without ever parting. */
class Pair {
  private readonly surfaces: { normal: Vector3; tick: number }[] = []
  private contact: Contact | null = null
  private touching = false

  constructor(
    private readonly space: Space,
    private readonly self: BodyHandle,
    private readonly collider: Collider,
    private readonly other: Collider,
  ) {}

  /** Reports what is newly touched. Returns whether they still touch. */
  read(): boolean {
    const { space, collider, other } = this
    if (space.world.getCollider(collider.handle) !== collider || space.world.getCollider(other.handle) !== other)
      return false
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
    const strength = contact.impulse * (inverseMass(collider) + inverseMass(other))
    tell(this.self, space.ownerOf(other), contact.point.divideScalar(contact.points), contact.normal, strength)
    return true
  }

  private readonly gather = (manifold: Manifold, flipped: boolean): void => {
    const points = manifold.numSolverContacts()
    if (points === 0) return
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
    const contact = (this.contact ??= { point: new Vector3(), normal: new Vector3(), impulse: 0, points: 0 })
    for (let i = 0; i < points; i++) contact.point.add(manifold.solverContactPoint(i))
    for (let i = 0; i < manifold.numContacts(); i++) contact.impulse += manifold.contactImpulse(i)
    contact.normal.addScaledVector(facing, points)
    contact.points += points
  }
}

function isMoving(collider: Collider): boolean {
  const raw = collider.parent()
  return raw !== null && !raw.isFixed() && !raw.isSleeping()
}

/** Reports each new touch of a collider once, however many triangles of a level it lands on. */
export function listenForContacts(space: Space, collider: Collider, self: BodyHandle): void {
  const { ActiveEvents, ShapeType } = space.rapier
  const followed = new WeakSet<Collider>()
  collider.setActiveEvents(ActiveEvents.COLLISION_EVENTS)
  space.backend.listen(collider.handle, {
    onContact: (other) => {
      // r3f-rapier calls once for each manifold of the pair.
      if (followed.has(other)) return
      followed.add(other)
      const pair = new Pair(space, self, collider, other)
      let manySided: boolean | undefined
      space.afterSubstep.push(() => {
        const touching = pair.read()
        manySided ??=
          touching && (collider.shapeType() === ShapeType.TriMesh || other.shapeType() === ShapeType.TriMesh)
        return (touching && manySided) || !followed.delete(other)
      })
    },
  })
}
