import type { RapierContext } from '@react-three/rapier'
import type { Backend } from '../src/physics/rapier.js'

function rekey<T>(map: Map<number, T>, moves: ReadonlyMap<number, number>): void {
  const entries = [...map]
  map.clear()
  for (const [handle, value] of entries) if (moves.has(handle)) map.set(moves.get(handle)!, value)
}

/**
 * r3f-rapier drains Rapier's event queue into maps that it marks as internal. This is the one file that reaches into
 * them, and a reason that the peer is pinned to its minor version.
 */
export function createBackend(context: RapierContext): Backend {
  const { rapier, world, step, colliderEvents, colliderStates, rigidBodyStates, rigidBodyEvents } = context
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
    plainBodies: () => new Map([...rigidBodyStates.values()].map(({ object, rigidBody }) => [object, rigidBody])),
    noteSleep(body) {
      const state = rigidBodyStates.get(body.handle)
      if (state) state.isSleeping = body.isSleeping()
    },
    renumber(bodies, colliders) {
      for (const map of [rigidBodyStates, rigidBodyEvents]) rekey<unknown>(map, bodies)
      for (const map of [colliderStates, colliderEvents]) rekey<unknown>(map, colliders)
    },
  }
}
