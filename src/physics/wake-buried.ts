import type { Collider, Manifold, World } from './rapier.js'

/** A body that rests on or against another is less deep in it than this, in metres. */
const RESTING_DEPTH = 0.01

function isDeep(manifold: Manifold): boolean {
  for (let i = 0; i < manifold.numContacts(); i++) if (manifold.contactDist(i) < -RESTING_DEPTH) return true
  return false
}

/** Rapier wakes nothing when a fixed collider is put into a sleeping body. Call it after the step that first had `fresh`. */
export function wakeBuried(world: World, fresh: Iterable<Collider>): void {
  const near: Collider[] = []
  const note = (other: Collider | null): void => void (other && near.push(other))
  for (const collider of fresh) {
    if (!collider.parent()?.isFixed()) continue
    world.contactPairsWith(collider, note)
    for (const other of near.splice(0)) {
      const body = other.parent()
      if (!body?.isDynamic() || !body.isSleeping()) continue
      // The step's own contacts, since `contactCollider` looks at the wrong place in a mesh.
      let buried = false
      world.contactPair(collider, other, (manifold) => (buried ||= isDeep(manifold)))
      if (buried) body.wakeUp()
    }
  }
}
