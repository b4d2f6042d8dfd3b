import { Object3D, Quaternion, Vector3 } from 'three'
import type { Solid } from '../contracts/bodies.js'
import { is, RestoreOrder, SavedState, type Identities, type Shaped } from '../contracts/saved.js'
import type { Engine } from '../kernel/engine.js'
import { restorePose, savedPose, savePose } from '../scene/saved-pose.js'
import { ActorRig } from './actor-rig.js'
import { motionOf, type BodyHandle } from './body-handle.js'
import { CapsulePusher } from './capsule-pusher.js'
import { GoneBody } from './gone-body.js'
import { Grab } from './grab.js'
import { JointLink } from './joint.js'
import type { PhysicsWorld } from './physics-world.js'
import type { RawBody } from './rapier.js'
import {
  savedBodies,
  savedHold,
  savedInside,
  savedJoint,
  savedPlainBody,
  savedWorld,
  type BodyCall,
  type SavedSolid,
} from './saved-shapes.js'
import { restoreWorld, saveWorld } from './saved-world.js'
import { PlainBody } from './space.js'
import { TriggerObject } from './trigger.js'

const savedRigidBody = is.object({ body: savedPlainBody, pose: savedPose })

const rigOf = (node: Object3D): ActorRig | undefined =>
  'rig' in node && node.rig instanceof ActorRig ? node.rig : undefined

/** Rapier overflows to Infinity. A save with that in it could not be loaded, so such a body is saved at rest. */
const isSound = (call: BodyCall): boolean =>
  Object.values(call).every((value) => !Array.isArray(value) || value.every(Number.isFinite))

function soundCalls(node: Object3D): Record<string, BodyCall[]> | undefined {
  const copies = rigOf(node)?.saveCalls()
  for (const copy in copies) copies[copy] = copies[copy].filter(isSound)
  return copies
}

function refer({ actor, instanceId }: BodyHandle, ids: Identities): SavedSolid {
  const id = ids.idOf(actor)
  if (id !== undefined) return { id, copy: instanceId }
  const { name, tags }: Solid['actor'] = actor
  return { copy: instanceId, name, tags: tags && [...tags] }
}

function findBody(world: PhysicsWorld, { id, copy }: SavedSolid, ids: Identities): BodyHandle | undefined {
  const object = ids.find(id)
  if (!object) return undefined
  const rig = rigOf(object)
  const raw = rig ? undefined : world.space.backend.plainBodies().get(object)
  return (
    rig?.bodyAt(copy ?? 0) ??
    rig?.bodies[copy ?? 0] ??
    world.characters.items.find((character) => character.object === object)?.handle ??
    world.members.items.find(
      (member): member is CapsulePusher => member instanceof CapsulePusher && member.actor === object,
    ) ??
    (raw?.numColliders() ? world.space.ownerOf(raw.collider(0)) : undefined)
  )
}

/** Registers what saves keep of physics, for every `<Physics>` in a game. */
export class SavedPhysics {
  private readonly worlds = new Set<PhysicsWorld>()
  /** What waits, in a load, for the bodies to be made. */
  private readonly unsettled = new Map<PhysicsWorld, (() => void)[]>()
  private readonly plain = new WeakMap<Identities, Map<Object3D, { raw: RawBody; world: PhysicsWorld }>>()

  constructor(engine: Engine) {
    const saved = engine.system(SavedState)
    const before = RestoreOrder.physics - 1
    saved.addAspect({
      key: 'body',
      order: before,
      shape: savedBodies,
      save: soundCalls,
      restore: (node, state) => rigOf(node)?.restoreCalls(state),
    })
    saved.addHolding({
      key: 'joint',
      type: JointLink,
      order: before,
      shape: savedJoint,
      save: (joint) => joint.save(),
      restore: (joint, state) => joint.restore(state),
    })
    saved.addHolding({
      key: 'hand',
      type: Grab,
      order: before,
      shape: savedHold,
      save: (grab, ids) => grab.save((body) => refer(body, ids)),
      restore: (grab, state, ids) => {
        // A level that comes back does not take back what it held.
        if (!saved.restoring) return
        grab.letGo()
        if (!state) return
        // One that had been removed has yet to be dropped.
        const gone = state.body.id === undefined ? new GoneBody(undefined, state.body) : undefined
        const settle = (): void => grab.restore(state, gone ?? findBody(grab.world, state.body, ids))
        this.unsettled.set(grab.world, [...(this.unsettled.get(grab.world) ?? []), settle])
      },
    })
    saved.addHolding<Object3D, Shaped<typeof savedRigidBody>>({
      key: 'rigidBody',
      type: Object3D,
      order: before,
      shape: savedRigidBody,
      save: (object, ids) => {
        const raw = this.plainBodies(ids).get(object)?.raw
        if (!raw || raw.isFixed()) return undefined
        const position = new Vector3().copy(raw.translation()).toArray()
        const quaternion = new Quaternion().copy(raw.rotation()).toArray()
        const body = { position, quaternion, ...motionOf(raw) }
        return isSound(body) ? { body, pose: { ...savePose(object), scale: undefined } } : undefined
      },
      restore: (object, state, ids) => {
        const { raw, world } = this.plainBodies(ids).get(object) ?? {}
        if (!state || !raw || !world) return
        restorePose(object, state.pose)
        new PlainBody(object, world.space, raw).perform(raw, state.body)
        world.space.backend.noteSleep(raw)
      },
    })
    saved.add({
      key: 'physics',
      order: RestoreOrder.physics,
      shape: is.list(savedWorld),
      save: (ids) => [...this.worlds].map((world) => saveWorld(world, ids)),
      restore: (state, ids) => {
        for (const [index, world] of [...this.worlds].entries()) {
          restoreWorld(world, state?.[index], ids, () => this.unsettled.get(world)?.forEach((settle) => settle()))
        }
        this.unsettled.clear()
      },
    })
    saved.addAspect({
      key: 'inside',
      order: RestoreOrder.physics + 1,
      shape: savedInside,
      save: (node, ids) =>
        node instanceof TriggerObject && node.seen.size > 0
          ? [...node.seen.keys()].map((body) => refer(body, ids))
          : undefined,
      restore: (node, state = [], ids) => {
        if (!(node instanceof TriggerObject)) return
        const { world, seen } = node
        seen.clear()
        for (const solid of state) seen.set(findBody(world, solid, ids) ?? new GoneBody(ids.find(solid.id), solid), -1)
      },
    })
  }

  /** Returns the function that takes the world out of saves. */
  join(world: PhysicsWorld): () => void {
    this.worlds.add(world)
    return () => void this.worlds.delete(world)
  }

  /** Listed once for each save or load, which is how long its `ids` last. */
  private plainBodies(ids: Identities): Map<Object3D, { raw: RawBody; world: PhysicsWorld }> {
    let bodies = this.plain.get(ids)
    if (bodies) return bodies
    this.plain.set(ids, (bodies = new Map()))
    for (const world of this.worlds) {
      for (const [object, raw] of world.space.backend.plainBodies()) bodies.set(object, { raw, world })
    }
    return bodies
  }
}
