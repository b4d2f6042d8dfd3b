import type { RapierContext } from '@react-three/rapier'
import type { Backend } from '../src/physics/rapier.js'

/**
 * r3f-rapier drains Rapier's event queue into maps that it marks as internal. This is the one file that reaches into
 * them, and a reason that the peer is pinned to its minor version.
 */
export function createBackend(context: RapierContext): Backend {
  const { rapier, world, step, colliderEvents, colliderStates, rigidBodyStates } = context
  return {
    rapier,
    world,
    step,
    listen(collider, listener) {
      if (!listener) return void colliderEvents.delete(collider)
      const { onContact, onOverlap } = listener
      colliderEvents.set(collider, {
        onCollisionEnter: onContact && (({ other }) => onContact(other.collider)),
        onIntersectionEnter: onOverlap,
      })
    },
    objectOf(collider) {
      const body = collider.parent()
      return ((body && rigidBodyStates.get(body.handle)) ?? colliderStates.get(collider.handle))?.object
    },
    forEachObject(visit) {
      if (rigidBodyStates.size === 0) return
      for (const { object, meshType } of rigidBodyStates.values()) if (meshType === 'mesh') visit(object)
    },
  }
}
