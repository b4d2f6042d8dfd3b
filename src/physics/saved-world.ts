import { Vector3 } from 'three'
import type { Identities } from '../contracts/saved.js'
import { toError } from '../formats/describe.js'
import { own } from '../formats/own.js'
import { isRecord } from '../formats/shape.js'
import { arrangeByName } from '../scene/in-order.js'
import { CapsulePusher } from './capsule-pusher.js'
import { restoreContacts, saveContacts } from './saved-contacts.js'
import { JointLink } from './joint.js'
import { collidersOf, Ledger, memberId } from './ledger.js'
import type { PhysicsWorld } from './physics-world.js'
import type { RawBody, World } from './rapier.js'
import { EXACT_VERSION, exactWorld, type ExactWorld, type SavedWorld } from './saved-shapes.js'
import { openSnapshot, takeSnapshot } from './snapshot.js'
import { pairUp, transplant } from './transplant.js'
import { TriggerObject } from './trigger.js'

const buildOf = ({ space }: PhysicsWorld): string => `${EXACT_VERSION}, Rapier ${space.rapier.version()}`

export function saveWorld(world: PhysicsWorld, ids: Identities): SavedWorld {
  const { space } = world
  const ledger = new Ledger(world, ids)
  const members = world.members.items.map((member) => [memberId(member, ids), member] as const)
  const characters = world.characters.items.map((each) => [String(ids.idOf(each.object)), each] as const)
  const exact: ExactWorld = {
    snapshot: takeSnapshot(space.rapier, space.world),
    handles: Object.fromEntries([
      ...[...ledger.bodies].map(
        ([name, raw]) => [name, [raw, ...collidersOf(raw)].map(({ handle }) => handle)] as const,
      ),
      ...[...ledger.lone].map(([name, { handle }]) => [name, [handle]] as const),
    ]) as ExactWorld['handles'],
    rigs: [...world.rigs].toSorted((a, b) => a.order - b.order).map((rig) => rig.save(String(ids.idOf(rig.node)))),
    members: members.map(([id]) => id),
    characters: characters.map(([id]) => id),
    triggers: Object.fromEntries(
      members.flatMap(([id, member]) =>
        member instanceof TriggerObject && member.made ? [[id, member.savePlace()]] : [],
      ),
    ),
    fresh: [...space.fresh].flatMap((collider) => ledger.refer(collider) ?? []),
    stopped: [...world.suspension.stopped].flatMap((raw) => ledger.nameOf(raw) ?? []),
    busyFor: world.followers.busyFor,
    gravity: Number.isNaN(world.gravity.x) ? null : world.gravity.toArray(),
  }
  return {
    groups: [...space.groups.names],
    characters: Object.fromEntries(characters.map(([id, character]) => [id, character.save(ledger)])),
    pushers: Object.fromEntries(
      members.flatMap(([id, member]) => (member instanceof CapsulePusher && member.raw ? [[id, member.save()]] : [])),
    ),
    contacts: saveContacts(space, ledger),
    exact: { build: buildOf(world), ...exact },
  }
}

function readExact(world: PhysicsWorld, exact: unknown): { exact: ExactWorld; donor: World } | undefined {
  if (!isRecord(exact) || exact.build !== buildOf(world)) return undefined
  try {
    const checked = exactWorld(exact, 'exact')
    return { exact: checked, donor: openSnapshot(world.space.rapier, checked.snapshot) }
  } catch (error) {
    world.space.engine.log.warn(`The save's physics goes on from poses and velocities alone: ${toError(error).message}`)
    return undefined
  }
}

/**
 * Makes every body afresh from portable state. Then, if the save has a snapshot from this build that holds the very same
 * things, Rapier's state is replaced by it. `settle` restores what must have a body first and may change it.
 */
export function restoreWorld(
  world: PhysicsWorld,
  saved: SavedWorld | undefined,
  ids: Identities,
  settle: () => void,
): void {
  const { exact, donor } = readExact(world, saved?.exact) ?? {}
  try {
    const unsettled = rebuild(world, saved, exact, ids, joinedIn(donor, exact, world, ids))
    const ledger = new Ledger(world, ids)
    for (const character of world.characters.items) {
      character.restoreTouches(own(saved?.characters, String(ids.idOf(character.object))), ledger)
    }
    settle()
    const pairs = exact && pairUp(world.space, ledger, donor!, exact.handles, unsettled)
    if (pairs) {
      transplant(world.space, donor!, pairs)
      resume(world, exact, ledger, ids)
    }
    restoreContacts(world.space, saved?.contacts ?? [], ledger, pairs !== undefined)
  } finally {
    donor?.free()
  }
}

/** Tells whether a snapshot has a joint between two bodies, once those have been made again. With no snapshot, any may have. */
function joinedIn(
  donor: World | undefined,
  exact: ExactWorld | undefined,
  world: PhysicsWorld,
  ids: Identities,
): (held: RawBody, holder: RawBody) => boolean {
  if (!donor || !exact) return () => true
  const pairs = new Set(
    donor.impulseJoints.getAll().map((joint) => [joint.body1().handle, joint.body2().handle].join()),
  )
  let ledger: Ledger | undefined
  const handleOf = (raw: RawBody): number | undefined =>
    own(exact.handles, (ledger ??= new Ledger(world, ids)).nameOf(raw) ?? '')?.[0]
  return (held, holder) => pairs.has([handleOf(holder), handleOf(held)].join())
}

/** Makes the bodies that the saved game had made. Returns those that it may not have had where, or as, they are now. */
function rebuild(
  world: PhysicsWorld,
  saved: SavedWorld | undefined,
  exact: ExactWorld | undefined,
  ids: Identities,
  wereJoined: (held: RawBody, holder: RawBody) => boolean,
): Set<RawBody> {
  const { space } = world
  const unsettled: (RawBody | null)[] = []
  const existed = (name: string): boolean => !exact || Object.hasOwn(exact.handles, name)
  world.clear()
  space.groups.restore(saved?.groups ?? [])
  const rigs = new Map(exact?.rigs.map((rig) => [rig.id, rig]))
  for (const rig of world.rigs) {
    const state = rigs.get(String(ids.idOf(rig.node)))
    rig.rebuild(state)
    world.review(rig)
    if (state?.stale || state?.frame) for (const { raw } of rig.bodies) unsettled.push(raw)
  }
  for (const character of world.characters.items) {
    const id = String(ids.idOf(character.object))
    character.restore(own(saved?.characters, id), existed(`${id}@character`))
    unsettled.push(character.handle.raw)
  }
  for (const member of world.members.items) {
    const id = memberId(member, ids)
    if (member instanceof CapsulePusher) {
      member.restore(own(saved?.pushers, id))
      unsettled.push(member.raw)
    } else if (member instanceof TriggerObject) {
      if (existed(id)) member.beforeStep()
      const place = own(exact?.triggers, id)
      if (place && !member.isAt(place)) unsettled.push(member.made)
    } else if (member instanceof JointLink) {
      member.rebuild(existed(`${id}@ground`), wereJoined)
      unsettled.push(member.standIn)
    }
  }
  return new Set(unsettled.filter((raw) => raw !== null))
}

/** Gives back what the engine remembered of the bodies that have just been transplanted. */
function resume(world: PhysicsWorld, exact: ExactWorld, ledger: Ledger, ids: Identities): void {
  const { space } = world
  const rigs = new Map([...world.rigs].map((rig) => [String(ids.idOf(rig.node)), rig]))
  const orders = [...world.rigs].map(({ order }) => order).toSorted((a, b) => b - a)
  for (const state of exact.rigs) {
    const rig = rigs.get(state.id)
    rig?.resume(state, orders.pop() ?? rig.order)
  }
  arrangeByName(world.members, exact.members, (member) => memberId(member, ids))
  arrangeByName(world.characters, exact.characters, ({ object }) => String(ids.idOf(object)))
  for (const member of world.members.items) {
    const place = own(exact.triggers, memberId(member, ids))
    if (place && member instanceof TriggerObject) member.restorePlace(place)
  }
  space.fresh.clear()
  for (const collider of exact.fresh.flatMap((each) => ledger.collider(each) ?? [])) space.fresh.add(collider)
  for (const raw of exact.stopped.flatMap((name) => ledger.bodies.get(name) ?? [])) world.suspension.stopped.add(raw)
  world.followers.busyFor = exact.busyFor
  world.gravity.copy(exact.gravity ? new Vector3().fromArray(exact.gravity) : new Vector3(NaN))
}
