import { Vector3 } from 'three'
import type { BodyHandle } from './body-handle.js'
import type { Collider, Manifold } from './rapier.js'
import type { Space } from './space.js'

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

interface Contact {
  readonly point: Vector3
  readonly normal: Vector3
  impulse: number
  points: number
}

function gather(contact: Contact, manifold: Manifold, flipped: boolean): void {
  const points = manifold.numSolverContacts()
  if (points === 0) return
  for (let i = 0; i < points; i++) contact.point.add(manifold.solverContactPoint(i))
  for (let i = 0; i < manifold.numContacts(); i++) contact.impulse += manifold.contactImpulse(i)
  contact.normal.addScaledVector(new Vector3().copy(manifold.normal()), flipped ? points : -points)
  contact.points += points
}

/** Reports each new touch of a collider once, however many triangles of a level it lands on. */
export function listenForContacts(space: Space, collider: Collider, self: BodyHandle): void {
  collider.setActiveEvents(space.rapier.ActiveEvents.COLLISION_EVENTS)
  let latest: Collider | undefined
  const report = (other: Collider): void => {
    const contact = { point: new Vector3(), normal: new Vector3(), impulse: 0, points: 0 }
    latest = undefined
    space.world.contactPair(collider, other, (manifold, flipped) => gather(contact, manifold, flipped))
    if (contact.points === 0) return
    const strength = contact.impulse * (inverseMass(collider) + inverseMass(other))
    tell(self, space.ownerOf(other), contact.point.divideScalar(contact.points), contact.normal.normalize(), strength)
  }
  space.backend.listen(collider.handle, {
    onContact: (other) => {
      // r3f-rapier calls once for each manifold of the pair.
      if (other !== latest) space.afterSubstep.push(() => report(other))
      latest = other
    },
  })
}
