import { Matrix4, Quaternion, Vector3 } from 'three'
import type { BodyOptions, Collision } from '../contracts/bodies.js'
import { readPoint } from '../math/point.js'
import { listMatrix } from '../math/list-matrix.js'
import type { ActorRig } from './actor-rig.js'
import { BodyHandle, motionOf } from './body-handle.js'
import { BODY_POSE } from './body-poses.js'
import { listenForContacts } from './contacts.js'
import { fitCollider, Piece } from './fit-collider.js'
import type { Collider, RawBody } from './rapier.js'
import type { BodyCall, ExactRig } from './saved-shapes.js'
import { wakeJoined } from './wake-joined.js'

/** A body's own memory in Rapier, roughly. */
const BODY_BYTES = 512
/** A body that is awake but at rest trembles by less than this, which is not worth an upload or a new shadow. In metres, and about half-radians. */
const TREMOR = 2e-4
const ONE = new Vector3(1, 1, 1)
const UNSTRETCHED = new Matrix4()
const STILL = new Vector3()
/** Most bodies are fixed, and never give their actor a pose. */
const NOT_GIVEN: number[] = Array.from({ length: BODY_POSE }, () => NaN)

const matrix = new Matrix4()
const rigid = new Matrix4()
const position = new Vector3()
const rotation = new Quaternion()
const scale = new Vector3()
/** For each piece of the collider being made. V8 makes a matrix among its old objects, which only a full collection frees. */
const inBody: Matrix4[] = []

/** The body of one actor, or of one copy. */
export class ActorBody extends BodyHandle {
  collider: Collider | null = null
  private made: RawBody | null = null
  /** About how much of Rapier's memory it takes. */
  private bytes = 0
  /** The rig's revision that the collider was made for. */
  private revision = -1
  private make = ''
  /** The position and rotation that the actor was last given. */
  private given = NOT_GIVEN

  constructor(
    private readonly rig: ActorRig,
    private readonly index: number,
  ) {
    super(rig.node, rig.carrier.parent === rig.node ? index : undefined)
    rig.stretches.reserve(Math.max(index + 1, rig.carrier.count))
    rig.stretches.set(index, UNSTRETCHED)
  }

  get raw(): RawBody | null {
    return this.rig.space.alive(this.made)
  }

  /** Makes the body, or brings it to where and what the actor is. */
  push(): void {
    const { rig } = this
    const { space, carrier, frame, kind } = rig
    carrier.read(this.index, matrix).premultiply(frame!.toWorld).decompose(position, rotation, scale)
    if (!Number.isFinite(position.lengthSq() + rotation.lengthSq()))
      return rig.report('a transform that is not finite, so its body was left where it was.')
    matrix.premultiply(rigid.compose(position, rotation.normalize(), ONE).invert())
    const reshaped = this.revision !== rig.revision || rig.stretches.differs(this.index, matrix)
    const before = this.raw
    this.given[0] = NaN
    if (before && this.collider && (reshaped || kind === 'fixed')) space.wakeNeighbours(this.collider)
    if (before && kind === 'fixed') wakeJoined(space.world, before)
    const raw = before && this.make === rig.make ? before : this.create(before)
    if (kind === 'kinematic' && raw === before && !rig.jumped) {
      raw.setNextKinematicTranslation(position)
      raw.setNextKinematicRotation(rotation)
    } else {
      raw.setTranslation(position, true)
      raw.setRotation(rotation, true)
      if (this.collider) space.fresh.add(this.collider)
    }
    if (reshaped || raw !== before) this.shape(raw, matrix)
    if (raw !== before) this.begin(raw)
  }

  /** Gives the actor the pose that a step has left the body in. */
  follow(poses: Float64Array, at: number): void {
    const { given } = this
    let moved = 0
    let turned = 0
    for (let i = 0; i < 3; i++) moved += Math.abs(poses[at + i] - given[i])
    for (let i = 3; i < BODY_POSE; i++) turned += Math.abs(poses[at + i] - given[i])
    if (moved < TREMOR && turned < TREMOR) return
    position.fromArray(poses, at)
    rotation.fromArray(poses, at + 3)
    this.place(position, rotation, false)
  }

  /** Gives the actor the body's pose, though the body has not moved. */
  pullAgain(): void {
    if (this.raw) this.pull(this.raw, false)
  }

  override collided(collision: Collision): void {
    const { rig } = this
    if (rig.onCollide)
      rig.space.announce(`onCollide of ${rig.node.label}`, () => this.exists && rig.onCollide?.(collision))
  }

  /** Takes it out of the simulation, until the next `push`. */
  remove(): void {
    this.weigh(0)
    this.rig.space.removeBody(this.made)
    this.rig.world.followers.forget(this.made)
    this.made = this.collider = null
  }

  /** Drops a body of a kind that the actor no longer is, so that calls wait for the new one and a save holds neither. */
  retire(): void {
    const { raw, rig } = this
    if (!raw) return
    if (rig.kind === 'dynamic' && !rig.options.velocity) this.waiting = [{ ...motionOf(raw), sleeping: false }]
    if (this.collider) rig.space.wakeNeighbours(this.collider)
    this.remove()
  }

  release(): void {
    this.remove()
    this.end()
  }

  override perform(raw: RawBody, call: BodyCall): void {
    super.perform(raw, call)
    if (!call.position) return
    this.pull(raw, true)
    if (raw.isFixed()) wakeJoined(this.rig.space.world, raw)
    if (!this.collider) return
    this.rig.space.wakeNeighbours(this.collider)
    this.rig.space.fresh.add(this.collider)
  }

  /** Whether the next `push` will make its collider again. */
  get outdated(): boolean {
    return this.revision !== this.rig.revision
  }

  save(): ExactRig['bodies'][string] {
    const { given } = this
    const stretch = this.rig.stretches.get(this.index, rigid)
    return {
      given: Number.isNaN(given[0]) ? undefined : [...given],
      stretch: stretch.equals(UNSTRETCHED) ? undefined : listMatrix(stretch),
    }
  }

  resume({ given, stretch = UNSTRETCHED.elements }: ExactRig['bodies'][string]): void {
    this.given = given ? [...given] : NOT_GIVEN
    this.rig.stretches.set(this.index, rigid.fromArray(stretch))
  }

  /** Stands in for the body of a copy that was gone, but not yet out of the simulation, when the game was saved. */
  linger(): void {
    const { space } = this.rig
    this.collider = space.addCollider(space.rapier.ColliderDesc.ball(1), this.create(null), this)
  }

  private weigh(bytes: number): void {
    this.rig.bytes += bytes - this.bytes
    this.bytes = bytes
  }

  private pull(raw: RawBody, jump: boolean): void {
    const { x, y, z, w } = raw.rotation()
    this.place(position.copy(raw.translation()), rotation.set(x, y, z, w), jump)
  }

  private place(place: Vector3, turn: Quaternion, jump: boolean): void {
    const { frame, carrier, stretches } = this.rig
    if (this.given === NOT_GIVEN) this.given = [...NOT_GIVEN]
    place.toArray(this.given)
    turn.toArray(this.given, 3)
    carrier.readScale(this.index, scale)
    if (!frame!.isWorld || scale.x < 0 || scale.y < 0 || scale.z < 0) {
      // The actor keeps its own scale, whose signs are not the ones that `decompose` would choose.
      scale.set(Math.sign(scale.x), Math.sign(scale.y), Math.sign(scale.z))
      matrix
        .compose(place, turn, ONE)
        .multiply(stretches.get(this.index, rigid))
        .premultiply(frame!.toLocal)
        .scale(scale)
      matrix.decompose(place, turn, scale)
      turn.normalize()
    }
    carrier.write(this.index, place, turn, jump)
  }

  private create(old: RawBody | null): RawBody {
    const { space, kind, options, world, make } = this.rig
    const desc = world.descs[kind]
    const velocity = old?.linvel() ?? readPoint(options.velocity ?? STILL, scale)
    if (kind === 'dynamic') desc.setLinvel(velocity.x, velocity.y, velocity.z).setAngvel(old?.angvel() ?? STILL)
    this.remove()
    this.made = space.maker.body(space.world, desc.setCanSleep(options.canSleep ?? true))
    this.make = make
    if (kind === 'dynamic') world.followers.add(this.made, this)
    return this.made
  }

  private shape(raw: RawBody, stretch: Matrix4): void {
    const { rig } = this
    const { space, options, node } = rig
    rig.stretches.set(this.index, stretch)
    this.revision = rig.revision
    if (this.collider) space.removeCollider(this.collider)
    this.collider = null
    const pieces = rig.pieces.map(
      ({ mesh, matrix: inActor }, i) =>
        new Piece(mesh, (inBody[i] ??= new Matrix4()).multiplyMatrices(stretch, inActor)),
    )
    const fit = fitCollider(space.rapier, rig.shape, pieces, rig.drawnShape)
    this.weigh(BODY_BYTES + (fit?.bytes ?? 0))
    if (!fit) return
    const { desc } = fit
    desc.setFriction(options.friction ?? 0.5).setCollisionGroups(space.groups.encode(options, node))
    desc.setRestitution(options.restitution ?? 0).setRestitutionCombineRule(space.rapier.CoefficientCombineRule.Max)
    if (options.mass) desc.setMass(options.mass)
    else desc.setDensity(options.density ?? 1)
    // Rapier looks for contacts only where one side is dynamic. Those with a level are dear, so they wait for a listener.
    const { DEFAULT, KINEMATIC_KINEMATIC, KINEMATIC_FIXED } = space.rapier.ActiveCollisionTypes
    if (rig.kind !== 'dynamic')
      desc.setActiveCollisionTypes(DEFAULT | KINEMATIC_KINEMATIC | (rig.onCollide ? KINEMATIC_FIXED : 0))
    this.collider = space.addCollider(desc, raw, this)
    // Rapier has its own copy, and reads it back for whoever asks.
    this.collider.clearShapeCache()
    if (rig.onCollide) listenForContacts(space, this.collider, this)
    if (rig.kind === 'dynamic') tune(raw, options)
  }
}

function tune(raw: RawBody, options: BodyOptions): void {
  raw.enableCcd(options.continuous ?? true)
  raw.setGravityScale(options.gravityScale ?? 1, true)
  raw.setLinearDamping(options.damping ?? 0)
  raw.setAngularDamping(options.angularDamping ?? 0)
  raw.lockRotations(options.lockRotation ?? false, true)
  // Rapier would otherwise work the mass out in the next step, after an impulse that came first.
  raw.recomputeMassPropertiesFromColliders()
}
