import { Quaternion, Vector3 } from 'three'
import { collidersOf, type Ledger } from './ledger.js'
import type { Collider, RawBody, RawJoint, World } from './rapier.js'
import type { Space } from './space.js'

/** What Rapier's JavaScript objects are: a handle into a set in WebAssembly. The peer's pinned version keeps them so. */
interface Wrapper {
  handle: number
}

interface WrapperSet {
  raw: unknown
  map: { clear(): void; size: number; set(handle: number, wrapper: Wrapper): void }
}

const SETS = [
  'islands',
  'broadPhase',
  'narrowPhase',
  'bodies',
  'colliders',
  'impulseJoints',
  'multibodyJoints',
] as const
/** An actor is left this far from its body, in metres and in radians, and a rebuilt shape differs by this share. */
const NEAR = 2e-3

const near = (a: number, b: number): boolean => Math.abs(a - b) <= NEAR * Math.max(Math.abs(a), Math.abs(b))

function samePlace(live: RawBody | Collider, saved: RawBody | Collider): boolean {
  const position = new Vector3().copy(live.translation())
  const turn = new Quaternion().copy(live.rotation()).normalize()
  return (
    position.distanceTo(saved.translation()) < NEAR + 1e-6 * position.length() &&
    turn.angleTo(new Quaternion().copy(saved.rotation()).normalize()) < NEAR
  )
}

const sameMake = (live: Collider, saved: Collider): boolean =>
  live.shapeType() === saved.shapeType() &&
  live.isSensor() === saved.isSensor() &&
  live.activeEvents() === saved.activeEvents() &&
  live.collisionGroups() === saved.collisionGroups() &&
  near(live.volume(), saved.volume()) &&
  near(live.mass(), saved.mass()) &&
  near(live.friction(), saved.friction()) &&
  near(live.restitution(), saved.restitution()) &&
  sameExtents(live, saved)

/** A turned box, or a level's triangles, may change and keep their volume. */
function sameExtents(live: Collider, saved: Collider): boolean {
  const extents = (collider: Collider): ArrayLike<number> =>
    collider.vertices() ?? new Vector3().copy(collider.halfExtents() ?? new Vector3()).toArray()
  const sums = (numbers: ArrayLike<number>): number[] => {
    const most = [0, 0, 0]
    for (let i = 0; i < numbers.length; i++) most[i % 3] = Math.max(most[i % 3], Math.abs(numbers[i]))
    return most
  }
  const [ours, theirs] = [sums(extents(live)), sums(extents(saved))]
  return ours.every((size, axis) => Math.abs(size - theirs[axis]) < NEAR * (1 + size))
}

const sameMotion = (live: RawBody, saved: RawBody): boolean =>
  !live.isDynamic() ||
  (new Vector3().copy(live.linvel()).distanceTo(saved.linvel()) < NEAR &&
    near(live.gravityScale(), saved.gravityScale()) &&
    near(live.linearDamping(), saved.linearDamping()) &&
    near(live.angularDamping(), saved.angularDamping()))

/**
 * Pairs each body, collider and joint of the game with its handle in a snapshot. Returns nothing if they are not the
 * same things: the game, or the save, has been edited since. `unsettled` bodies were about to be moved or reshaped.
 */
export function pairUp(
  space: Space,
  ledger: Ledger,
  donor: World,
  handles: Record<string, number[]>,
  unsettled: ReadonlySet<RawBody>,
): Map<Wrapper, number> | undefined {
  const pairs = new Map<Wrapper, number>()
  const handlesOf = (name: string): number[] => (Object.hasOwn(handles, name) ? handles[name] : [])
  for (const [name, raw] of ledger.bodies) {
    const [handle, ...others] = handlesOf(name)
    const saved = handle === undefined ? null : donor.getRigidBody(handle)
    if (saved?.bodyType() !== raw.bodyType() || others.length !== raw.numColliders()) return undefined
    const settled = !unsettled.has(raw)
    if (settled && !(samePlace(raw, saved) && sameMotion(raw, saved))) return undefined
    pairs.set(raw, saved.handle)
    for (const [index, collider] of collidersOf(raw).entries()) {
      const theirs = donor.getCollider(others[index])
      if (theirs?.parent() !== saved || (settled && !sameMake(collider, theirs))) return undefined
      pairs.set(collider, theirs.handle)
    }
  }
  for (const [name, collider] of ledger.lone) {
    const saved = handlesOf(name).map((handle) => donor.getCollider(handle))[0]
    if (!saved || !samePlace(collider, saved) || !sameMake(collider, saved)) return undefined
    pairs.set(collider, saved.handle)
  }
  const joints = new Map<string, RawJoint[]>()
  for (const joint of donor.impulseJoints.getAll()) {
    const key = [joint.type(), joint.body1().handle, joint.body2().handle].join()
    joints.set(key, [...(joints.get(key) ?? []), joint])
  }
  for (const joint of space.world.impulseJoints.getAll()) {
    const saved = joints.get([joint.type(), pairs.get(joint.body1()), pairs.get(joint.body2())].join())?.shift()
    if (!saved) return undefined
    pairs.set(joint, saved.handle)
  }
  const taken = new Set<unknown>()
  for (const [wrapper, handle] of pairs) taken.add(`${kindOf(space, wrapper)} ${handle}`)
  const count = donor.bodies.getAll().length + donor.colliders.getAll().length + donor.impulseJoints.getAll().length
  const multibodies = space.world.multibodyJoints.len() + donor.multibodyJoints.len()
  return taken.size === count && pairs.size === count && multibodies === 0 ? pairs : undefined
}

const kindOf = ({ rapier }: Space, wrapper: Wrapper): 'bodies' | 'colliders' | 'impulseJoints' =>
  wrapper instanceof rapier.RigidBody ? 'bodies' : wrapper instanceof rapier.Collider ? 'colliders' : 'impulseJoints'

/**
 * Trades the insides of the game's world for the donor's, and gives each JavaScript object its handle there.
 * Replacing the World itself would leave every `<RigidBody>`, and every ref to one, pointing at freed memory.
 */
export function transplant(space: Space, donor: World, pairs: ReadonlyMap<Wrapper, number>): void {
  const ours = space.world as unknown as Record<(typeof SETS)[number], WrapperSet>
  const theirs = donor as unknown as typeof ours
  const moves = {
    bodies: new Map<number, number>(),
    colliders: new Map<number, number>(),
    impulseJoints: new Map<number, number>(),
  }
  for (const name of SETS) [ours[name].raw, theirs[name].raw] = [theirs[name].raw, ours[name].raw]
  for (const { map } of [ours.bodies, ours.colliders, ours.impulseJoints]) {
    map.clear()
    map.size = 0
  }
  for (const [wrapper, handle] of pairs) {
    const kind = kindOf(space, wrapper)
    moves[kind].set(wrapper.handle, handle)
    wrapper.handle = handle
    if ('rawSet' in wrapper) wrapper.rawSet = ours[kind].raw
    ours[kind].map.set(handle, wrapper)
  }
  space.backend.renumber(moves.bodies, moves.colliders)
}
