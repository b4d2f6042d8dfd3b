import { Quaternion, Vector3, type Object3D } from 'three'
import { describe, toError } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'
import type { Point } from '../math/point.js'
import type { Allocation } from '../memory/heap.js'
import { findFrom } from '../scene/find-from.js'
import { fromLevel } from '../scene/from-level.js'
import { within } from '../scene/prop-rules.js'
import type { ActorRig } from './actor-rig.js'
import { checkedPoint } from './body-handle.js'
import type { Member, PhysicsWorld } from './physics-world.js'
import type { Rapier, RawBody, RawJoint } from './rapier.js'
import type { SavedJoint } from './saved-shapes.js'

/** An actor or its name, or a ref to an actor or to a plain `<RigidBody>`. */
export type JointEnd = string | Object3D | { readonly current: Object3D | RawBody | null }

const TYPES = ['fixed', 'hinge', 'ball', 'slider', 'rope', 'spring'] as const

export interface JointOptions {
  /** `hinge` turns about `axis`, `slider` slides along it, `ball` turns every way, and `rope` and `spring` keep a length. */
  type: (typeof TYPES)[number]
  /** The body that is held. */
  from: JointEnd
  /** What it is held to. Default the world. */
  to?: JointEnd
  /** Where it is held, in metres from the origin of `from`, along its axes. Default `[0, 0, 0]`. */
  anchor?: Point
  /** The same for `to`, or else a place in its level or the world. Default: where `anchor` is when the joint is made, or for a rope or spring to a body, its origin. */
  toAnchor?: Point
  /** The axis of a hinge or slider, along the axes of `from`. Default `[0, 1, 0]`. */
  axis?: Point
  /** How far a hinge turns, in radians, or a slider slides, in metres, from where it starts. Default unlimited. */
  limits?: readonly [number, number]
  /** A rope's length, or a spring's at rest, in metres. Default: the distance when it is made. */
  length?: number
  /** A spring's stiffness, in newtons per metre. Default 50. */
  stiffness?: number
  /** A spring's damping, in newton seconds per metre. Default 1. */
  damping?: number
}

const BYTES = 512
const CENTRE = new Vector3()
const UNTURNED = new Quaternion()
/** In radians. */
const SAME_TURN = 1e-3
/** In metres. */
const SLACK = 1e6
const ORIGIN: Point = [0, 0, 0]

/** What a ref holds. Any other end stands for itself. */
const unwrap = (end: JointEnd | undefined): string | Object3D | RawBody | null | undefined =>
  end && typeof end === 'object' && !('isObject3D' in end) ? end.current : end
const sameEnd = (a: JointEnd | undefined, b: JointEnd | undefined): boolean => unwrap(a) === unwrap(b)

const isSpan = (ends: readonly number[]): boolean =>
  ends.length === 2 && ends.every(Number.isFinite) && ends[0] <= ends[1]

function refuse(name: string, value: unknown, wanted: string): never {
  throw new RangeError(`${name} is ${describe(value)}. Give ${wanted}.`)
}

/** A joint that is made when both its bodies exist, and made again when either is replaced. */
export class JointLink implements Member {
  private options!: JointOptions
  private key = ''
  private ends: [RawBody, RawBody] | null = null
  private joint: RawJoint | null = null
  standIn: RawBody | null = null
  /** Actors that have had a body. One that loses it just lets go. */
  private readonly known = new WeakSet<object>()
  ground: RawBody | null = null
  /** How its ends lay when it was made, and how they did in a saved game whose joint it has yet to become. */
  private rest: SavedJoint | undefined
  private restored: SavedJoint | undefined
  private allocation: Allocation | undefined

  constructor(
    private readonly world: PhysicsWorld,
    private readonly scope = '',
    private readonly level: Object3D | null = null,
  ) {}

  configure(options: JointOptions): void {
    const key = JSON.stringify({ ...options, from: undefined, to: undefined })
    if (key !== this.key || !sameEnd(options.from, this.options.from) || !sameEnd(options.to, this.options.to))
      this.undo()
    if (options.to && this.ground) this.withdraw()
    this.key = key
    this.options = options
  }

  join(): () => void {
    this.world.members.add(this)
    return () => {
      this.world.members.delete(this)
      this.undo()
      this.world.space.removeBody(this.ground)
    }
  }

  beforeStep(): void {
    const { space } = this.world
    const { from, to, type } = this.options
    try {
      if (!to) this.ground = space.alive(this.ground) ?? space.world.createRigidBody(space.rapier.RigidBodyDesc.fixed())
      const held = this.find(from)
      const holder = to ? this.find(to) : this.ground
      if (this.ends && held === this.ends[0] && holder === this.ends[1]) return
      this.undo()
      if (!held || !holder) return
      this.ends = [held, holder]
      this.make(space.rapier, held, holder)
    } catch (error) {
      space.engine.log.once('error', `<Joint type=${describe(type)}> cannot be made: ${toError(error).message}`)
    }
  }

  save(): SavedJoint | undefined {
    return this.restored ?? (this.ends?.every((raw) => this.world.space.alive(raw)) ? this.rest : undefined)
  }

  restore(saved: SavedJoint | undefined): void {
    this.undo()
    this.restored = saved
  }

  withdraw(): void {
    this.undo()
    this.world.space.removeBody(this.ground)
    this.ground = null
  }

  /** After `withdraw`, makes what a saved game had made. One whose level had just returned had its state, but no more. */
  rebuild(hadGround: boolean, wereJoined: (held: RawBody, holder: RawBody) => boolean): void {
    const { world, rapier } = this.world.space
    const { to } = this.options
    if (!to && !hadGround) return
    if (this.restored) this.beforeStep()
    else if (!to) this.ground = world.createRigidBody(rapier.RigidBodyDesc.fixed())
    if (to && this.ends && !wereJoined(...this.ends)) this.restore(this.rest)
  }

  private find(end: JointEnd): RawBody | null {
    const { space } = this.world
    const given = unwrap(end)
    const found = typeof given === 'string' ? findFrom(space.engine, given, this.scope) : given
    if (!found) return null
    if (!('isObject3D' in found)) return space.alive(found)
    const { rig, name, parent } = found as Object3D & { rig?: ActorRig }
    if (rig) this.known.add(found)
    else if (parent && !this.known.has(found)) throw new Error(`the actor "${name}" has no body. Give it one.`)
    return space.alive(rig?.bodyAt(0)?.raw ?? null)
  }

  private make({ JointData }: Rapier, held: RawBody, holder: RawBody): void {
    const {
      type,
      anchor = ORIGIN,
      axis = [0, 1, 0],
      toAnchor,
      limits,
      length,
      stiffness = 50,
      damping = 1,
      to,
    } = this.options
    if (!TYPES.includes(type)) throw new Error(suggest(String(type), TYPES))
    if (held === holder) throw new Error('its two ends are one body.')
    for (const [name, value] of Object.entries({ length: length ?? 0, stiffness, damping }))
      if (!within(value, 0)) refuse(name, value, 'a number of 0 or more')
    if (limits && !isSpan(limits)) refuse('limits', limits, 'two finite numbers, the least first')
    const along = checkedPoint(axis, 'axis').normalize()
    if (along.lengthSq() === 0 && (type === 'hinge' || type === 'slider'))
      refuse('axis', axis, 'three finite numbers, not all 0')
    const { space } = this.world
    const heldTurn = new Quaternion().copy(held.rotation())
    const toHolder = new Quaternion().copy(holder.rotation()).invert()
    const onHeld = checkedPoint(anchor, 'anchor')
    const here = onHeld
      .clone()
      .applyQuaternion(heldTurn)
      .add(held.translation())
      .sub(holder.translation())
      .applyQuaternion(toHolder)
    const offset = toHolder.multiply(heldTurn)
    if (this.restored) {
      here.fromArray(this.restored.anchor)
      heldTurn.copy(holder.rotation()).multiply(offset.fromArray(this.restored.quaternion))
    }
    this.rest = { anchor: here.toArray(), quaternion: offset.toArray() }
    this.restored = undefined
    const spans = type === 'rope' || type === 'spring'
    const onHolder = toAnchor ? checkedPoint(toAnchor, 'toAnchor') : spans && to ? new Vector3() : here
    if (toAnchor && !to) fromLevel(onHolder, this.level)
    const span = length ?? here.distanceTo(onHolder)
    const link = (data: ReturnType<Rapier['JointData']['fixed']>, first: RawBody, second: RawBody): RawJoint => {
      const joint = space.world.createImpulseJoint(data, first, second, true)
      joint.setContactsEnabled(spans)
      return joint
    }
    const fixedTo = (other: RawBody, at: Vector3): RawJoint =>
      link(JointData.fixed(onHolder, offset, at, UNTURNED), holder, other)
    if (type === 'fixed') this.joint = fixedTo(held, onHeld)
    else if (type === 'ball') this.joint = link(JointData.spherical(onHolder, onHeld), holder, held)
    else if (type === 'rope') this.joint = link(JointData.rope(span, onHolder, onHeld), holder, held)
    else if (type === 'spring')
      this.joint = link(JointData.spring(span, stiffness, damping, onHolder, onHeld), holder, held)
    else {
      // Rapier takes one axis for both bodies. Where they are turned differently, a third that is turned as `from` stands in.
      if (offset.angleTo(UNTURNED) > SAME_TURN) {
        const place = onHolder
          .clone()
          .applyQuaternion(new Quaternion().copy(holder.rotation()))
          .add(holder.translation())
        this.standIn = this.createStandIn(place, heldTurn, held, holder)
        if (!holder.isFixed()) fixedTo(this.standIn, CENTRE)
        // It holds nothing, and only keeps the two from colliding.
        this.joint = link(JointData.rope(SLACK, onHolder, onHeld), holder, held)
      }
      const data = JointData[type === 'hinge' ? 'revolute' : 'prismatic'](
        this.standIn ? CENTRE : onHolder,
        onHeld,
        along,
      )
      const joint = link(data, this.standIn ?? holder, held) as RawJoint & { setLimits(min: number, max: number): void }
      if (limits) joint.setLimits(...limits)
      this.joint ??= joint
    }
    this.allocation = space.engine.heaps.within(this.scope, 'physics').allocate('joint', type, BYTES)
  }

  private createStandIn({ x, y, z }: Vector3, turn: Quaternion, held: RawBody, holder: RawBody): RawBody {
    const { rapier, world } = this.world.space
    const desc = holder.isFixed() ? rapier.RigidBodyDesc.fixed() : rapier.RigidBodyDesc.dynamic()
    // A much lighter link between two bodies would stretch.
    desc.setAdditionalMassProperties(held.mass() || 1, CENTRE, held.principalInertia(), UNTURNED).setGravityScale(0)
    return world.createRigidBody(desc.setTranslation(x, y, z).setRotation(turn))
  }

  private undo(): void {
    const { space } = this.world
    // A joint goes with either of its bodies, and Rapier panics on a freed handle.
    if (this.joint && this.ends?.every((raw) => space.alive(raw))) space.world.removeImpulseJoint(this.joint, true)
    this.allocation?.free()
    space.removeBody(this.standIn)
    this.joint = this.ends = this.standIn = null
  }
}
