import { Matrix4, Quaternion, Vector3 } from 'three'
import type { GroupOptions, Solid } from '../contracts/bodies.js'
import { toError } from '../formats/describe.js'
import { listMatrix } from '../math/list-matrix.js'
import type { Allocation } from '../memory/heap.js'
import { AbsentLevels } from '../scene/absent-levels.js'
import { isPartial } from '../scene/find-from.js'
import { SceneNode } from '../scene/node.js'
import { trueMatrix } from '../scene/true-matrix.js'
import type { BodyHandle } from './body-handle.js'
import { goesWith } from './carried.js'
import type { PhysicsWorld } from './physics-world.js'
import { checkedSize, createShape, type CastShape } from './queries.js'
import type { Collider, RawBody } from './rapier.js'
import type { ExactWorld } from './saved-shapes.js'

/** Who has entered or left a trigger. */
export interface TriggerEvent {
  readonly other: Solid['actor']
  /** Which copy, when `other` is an `<Actors>`. */
  readonly otherInstanceId?: number
  readonly otherBody: Solid['body']
}

export interface TriggerOptions extends Omit<GroupOptions, 'group'> {
  /** Its outline, about its centre. Default `box`. */
  shape?: CastShape['shape']
  /** Its full extents in metres: one number for all, or three. Default `[1, 1, 1]`. */
  size?: CastShape['size']
  /** Called once when a moving body or the player comes in. */
  onEnter?: (event: TriggerEvent) => void
  /** Called once when it goes out, or is removed while inside. */
  onLeave?: (event: TriggerEvent) => void
}

type Place = ExactWorld['triggers'][string]

const BYTES = 768
const matrix = new Matrix4()
const position = new Vector3()
const rotation = new Quaternion()
const scale = new Vector3()

/** What a `<Trigger>` is in the scene, and what its `ref` gives. */
export class TriggerObject extends SceneNode {
  override readonly component: string = 'Trigger'
  private options: TriggerOptions = {}
  private key = ''
  /** @internal */
  world!: PhysicsWorld
  /** @internal */
  made: RawBody | null = null
  private collider: Collider | null = null
  private allocation: Allocation | undefined
  private readonly placedAt = new Matrix4()
  private readonly scaledBy = new Vector3()
  /** @internal Who is inside, with the tick at which each was last seen. */
  readonly seen = new Map<BodyHandle, number>()
  private readonly candidates: Collider[] = []
  private stirred = false

  /** The actors that are inside now, in the order in which they came. */
  get inside(): Solid['actor'][] {
    return [...this.seen.keys()].map(({ actor }) => actor)
  }

  /** @internal */
  configure(options: TriggerOptions): void {
    const key = JSON.stringify([options.shape, options.size, options.collidesWith, options.ignores])
    if (key !== this.key) this.scaledBy.setScalar(NaN)
    this.key = key
    this.options = options
  }

  /** @internal */
  join(world: PhysicsWorld): () => void {
    this.world = world
    this.allocation = world.space.engine.heaps
      .within(this.scope, 'physics')
      .allocate('body', this.name || 'trigger', BYTES)
    world.members.add(this)
    return () => {
      world.members.delete(this)
      world.space.removeBody(this.made)
      this.allocation?.free()
      this.seen.clear()
    }
  }

  /** @internal */
  beforeStep(): void {
    const { space } = this.world
    const raw = space.alive(this.made)
    if (trueMatrix(this, matrix).equals(this.placedAt) && raw && !Number.isNaN(this.scaledBy.x)) return
    if (!raw && this.levelIsUnsettled) return
    this.placedAt.copy(matrix).decompose(position, rotation, scale)
    if (!Number.isFinite(position.lengthSq() + rotation.lengthSq())) return
    if (!raw) this.collider = null
    this.made = raw ?? space.world.createRigidBody(space.rapier.RigidBodyDesc.fixed())
    this.made.setTranslation(position, true)
    this.made.setRotation(rotation.normalize(), true)
    if (!raw || !(scale.distanceTo(this.scaledBy) < 1e-5)) this.shape(this.made)
  }

  /** @internal It compares who is inside with who was, so a body that is rebuilt or removed cannot unbalance the events. */
  afterStep(): void {
    const { collider, seen, candidates } = this
    if ((!this.stirred && seen.size === 0) || this.levelIsUnsettled) return
    const { space } = this.world
    const { tick } = space.engine
    this.stirred = false
    if (collider) space.world.intersectionPairsWith(collider, this.collect)
    for (let other = candidates.shift(); other; other = candidates.shift()) {
      if (other.isSensor() || !space.world.intersectionPair(collider!, other) || goesWith(this.world, this, other))
        continue
      const owner = space.ownerOf(other)
      if (!seen.has(owner)) this.report('onEnter', owner)
      seen.set(owner, tick)
    }
    seen.forEach(this.expire)
  }

  /** @internal */
  withdraw(): void {
    this.world.space.removeBody(this.made)
    this.made = this.collider = null
    this.stirred = false
  }

  /** @internal */
  savePlace(): Place {
    return { matrix: listMatrix(this.placedAt), scale: Number.isNaN(this.scaledBy.x) ? null : this.scaledBy.toArray() }
  }

  /** @internal */
  isAt(place: Place): boolean {
    return place.scale !== null && matrix.fromArray(place.matrix).equals(this.placedAt)
  }

  /** @internal */
  restorePlace(place: Place): void {
    this.placedAt.fromArray(place.matrix)
    this.scaledBy.fromArray(place.scale ?? [NaN, NaN, NaN])
  }

  /** Whether its level's bodies may be missing, or not yet where the level remembers them. */
  private get levelIsUnsettled(): boolean {
    const { engine } = this.world.space
    return isPartial(engine, this.scope) || engine.system(AbsentLevels).keepsFor(this.scope)
  }

  private readonly collect = (other: Collider | null): void => void (other && this.candidates.push(other))

  private readonly expire = (tick: number, owner: BodyHandle): void => {
    if (tick === this.world.space.engine.tick) return
    this.seen.delete(owner)
    this.report('onLeave', owner)
  }

  private report(handler: 'onEnter' | 'onLeave', { actor, instanceId, body }: BodyHandle): void {
    this.world.space.announce(
      `${handler} of ${this.label}`,
      () => this.stage && this.options[handler]?.({ other: actor, otherInstanceId: instanceId, otherBody: body }),
    )
  }

  private shape(raw: RawBody): void {
    const { space } = this.world
    const { shape = 'box', size = 1 } = this.options
    this.scaledBy.copy(scale)
    if (this.collider) space.removeCollider(this.collider)
    this.collider = null
    try {
      const extents = checkedSize(size).multiply(scale.set(Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z)))
      const { ColliderDesc, ActiveCollisionTypes: types, ActiveEvents } = space.rapier
      const desc = new ColliderDesc(createShape(space, { shape, size: extents })).setSensor(true)
      desc.setActiveCollisionTypes(types.DEFAULT | types.KINEMATIC_FIXED).setActiveEvents(ActiveEvents.COLLISION_EVENTS)
      this.collider = space.addCollider(desc.setCollisionGroups(space.groups.encodeQuery(this.options, this)), raw)
      space.backend.listen(this.collider.handle, { onOverlap: () => (this.stirred = true) })
    } catch (error) {
      space.engine.log.once('error', `${this.label} cannot be made: ${toError(error).message}`)
    }
  }
}
