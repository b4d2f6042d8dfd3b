import { Vector3 } from 'three'
import { Pair, type Surface } from './contacts.js'
import type { Ledger } from './ledger.js'
import type { Collider } from './rapier.js'
import type { SavedContact } from './saved-shapes.js'
import type { Space } from './space.js'

const nameOf = ({ collider, other }: SavedContact): string => JSON.stringify([collider, other])

/** All that the listening colliders touch. Those that are followed come first, in the order in which they are read. */
export function saveContacts(space: Space, ledger: Ledger): SavedContact[] {
  const contacts: SavedContact[] = []
  const add = (ours: Collider, theirs: Collider, surfaces: Surface[], followed: boolean): void => {
    const [collider, other] = [ledger.refer(ours), ledger.refer(theirs)]
    const kept = surfaces.map(({ normal, tick }) => ({ normal: normal.toArray(), tick }))
    if (collider && other && (followed || kept.length > 0)) contacts.push({ collider, other, surfaces: kept, followed })
  }
  for (const { collider, other, surfaces } of space.afterSubstep) add(collider, other, surfaces, true)
  const first = contacts.splice(0)
  for (const [collider, { followed, remembered }] of space.listeners) {
    const others: Collider[] = []
    space.world.contactPairsWith(collider, (other) => void (other && !followed.has(other) && others.push(other)))
    for (const other of others) {
      const surfaces: Surface[] = []
      space.world.contactPair(collider, other, (manifold, flipped) => {
        const normal = new Vector3().copy(manifold.normal()).multiplyScalar(flipped ? 1 : -1)
        if (manifold.numSolverContacts() > 0) surfaces.push({ normal, tick: space.engine.tick })
      })
      add(collider, other, surfaces, false)
    }
    for (const [other, surfaces] of remembered) if (!others.includes(other)) add(collider, other, surfaces, false)
  }
  return [...first, ...contacts.toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1))]
}

/** `exact` says that Rapier has its own memory of the contacts back, and so will not report them again. */
export function restoreContacts(space: Space, contacts: SavedContact[], ledger: Ledger, exact: boolean): void {
  for (const contact of contacts) {
    const [collider, other] = [ledger.collider(contact.collider), ledger.collider(contact.other)]
    const listener = collider && space.listeners.get(collider)
    if (!listener || !other) continue
    const surfaces = contact.surfaces.map(({ normal, tick }) => ({ normal: new Vector3().fromArray(normal), tick }))
    if (!exact) listener.remembered.set(other, surfaces)
    else if (contact.followed) {
      listener.followed.add(other)
      space.afterSubstep.push(new Pair(space, listener, collider, other, surfaces))
    } else if (!touches(space, collider, other)) listener.remembered.set(other, surfaces)
  }
}

/** A snapshot lacks the contacts that the saved game itself only remembered, from a portable load just before. */
function touches({ world }: Space, collider: Collider, other: Collider): boolean {
  let found = false
  world.contactPairsWith(collider, (each) => void (found ||= each === other))
  return found
}
