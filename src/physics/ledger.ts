import type { Identities } from '../contracts/saved.js'
import { CapsulePusher } from './capsule-pusher.js'
import { JointLink } from './joint.js'
import type { Member, PhysicsWorld } from './physics-world.js'
import type { Collider, RawBody } from './rapier.js'
import type { SavedCollider } from './saved-shapes.js'
import { TriggerObject } from './trigger.js'

export const collidersOf = (raw: RawBody): Collider[] =>
  Array.from({ length: raw.numColliders() }, (_, i) => raw.collider(i))

export const memberId = (member: Member, ids: Identities): string =>
  member instanceof CapsulePusher ? `${ids.idOf(member.actor)}@pusher` : String(ids.idOf(member))

/** Names every body in a world by its owner's identity, since Rapier's handles depend on all that came and went before. */
export class Ledger {
  readonly bodies = new Map<string, RawBody>()
  /** The colliders that belong to no body. */
  readonly lone = new Map<string, Collider>()
  private readonly names = new Map<RawBody | Collider, string>()

  constructor(
    private readonly world: PhysicsWorld,
    ids: Identities,
  ) {
    const { space } = world
    const add = (name: string, raw: RawBody | null): void => {
      // Not `space.alive`, which knows no body until the first tick, though plain ones are there before.
      if (!raw || space.world.getRigidBody(raw.handle) !== raw) return
      this.bodies.set(name, raw)
      this.names.set(raw, name)
    }
    for (const { node, bodies } of world.rigs)
      bodies.forEach((body, copy) => add(`${ids.idOf(node)}@${copy}`, body.raw))
    for (const { object, handle } of world.characters.items) add(`${ids.idOf(object)}@character`, handle.raw)
    for (const member of world.members.items) {
      const id = memberId(member, ids)
      if (member instanceof CapsulePusher) add(id, member.raw)
      if (member instanceof TriggerObject) add(id, member.made)
      if (!(member instanceof JointLink)) continue
      add(`${id}@ground`, member.ground)
      add(`${id}@standIn`, member.standIn)
    }
    for (const [object, raw] of space.backend.plainBodies()) add(String(ids.idOf(object)), raw)
    // What a game has made through Rapier itself has nothing to go by but its place.
    const unowned = space.world.bodies.getAll().filter((raw) => !this.names.has(raw))
    unowned.forEach((raw, index) => add(`@body${index}`, raw))
    for (const collider of space.world.colliders.getAll()) {
      if (collider.parent()) continue
      const name = ids.idOf(space.backend.objectOf(collider)) ?? `@collider${this.lone.size}`
      this.lone.set(name, collider)
      this.names.set(collider, name)
    }
  }

  nameOf(raw: RawBody): string | undefined {
    return this.names.get(raw)
  }

  /** Undefined for a collider that is gone. */
  refer(collider: Collider | null): SavedCollider | undefined {
    if (!collider || this.world.space.world.getCollider(collider.handle) !== collider) return undefined
    const raw = collider.parent()
    const body = this.names.get(raw ?? collider)
    return body === undefined ? undefined : { body, index: raw ? collidersOf(raw).indexOf(collider) : 0 }
  }

  collider({ body, index }: SavedCollider): Collider | undefined {
    const raw = this.bodies.get(body)
    return raw ? collidersOf(raw).at(index) : this.lone.get(body)
  }
}
