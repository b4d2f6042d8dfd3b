import { Matrix4, Quaternion, Vector3, type Object3D } from 'three'
import { atan2, cos, sin } from '../math/portable.js'
import { amount, fallbacks, readProps, reportTo, type Numbers } from '../scene/prop-rules.js'
import { trueMatrix } from '../scene/true-matrix.js'
import type { BodyHandle } from './body-handle.js'
import type { GrabOptions, Hand } from './hand.js'
import { Feeler } from './feeler.js'
import type { Member, PhysicsWorld } from './physics-world.js'
import type { RawBody } from './rapier.js'
import type { SavedHold, SavedSolid } from './saved-shapes.js'

const RULES = { range: amount(4), maxMass: amount(60), pushSpeed: amount(6), throwSpeed: amount(12) }
/** How far a held body's near side is from the eyes, in metres. */
const ARM = 0.9
/** The rate at which it closes the gap to the hand, per second. */
const FOLLOW = 18
/** It never moves or turns faster, so that the solver can stop it at a wall. In metres, and radians, per second. */
const FASTEST = 10
/** It is dropped when something has hidden it from the player this long, in seconds. */
const HIDDEN_FOR = 0.5
/** The most speed that it keeps when it is let go, in metres per second. */
const DROP_SPEED = 4
/** It is kept this far, plus its own radius, from the player's axis, so that it cannot be stood on. In metres. */
const CLEAR_OF_BODY = 0.4
/** How far ahead of it contacts are found, so that it is stopped at a wall and not pushed back out of one. In metres. */
const LOOK_AHEAD = 0.5

const matrix = new Matrix4()
const head = new Vector3()
const goal = new Vector3()
const vector = new Vector3()
const turn = new Quaternion()
const current = new Quaternion()

interface Hold {
  readonly body: BodyHandle
  readonly radius: number
  /** Its rotation, relative to the player's heading. */
  readonly rotation: Quaternion
  /** The body that was made weightless, with the settings to give back. Null if it had gone when the game was saved. */
  readonly raw: RawBody | null
  gravityScale: number
  continuous: boolean
  readonly lookAhead: number
  hiddenFor: number
}

/** The player's hand. A held body stays dynamic and is steered by its velocity, so walls stop it as they stop anything. */
export class Grab implements Hand, Member {
  private options: GrabOptions & Numbers<typeof RULES> = fallbacks(RULES)
  private hold: Hold | null = null
  private readonly feeler: Feeler
  private readonly eye = new Vector3()
  private readonly forward = new Vector3()
  private readonly heading = new Quaternion()

  /** `playing` says whether the view is the player's, and not a cutscene's. */
  constructor(
    readonly world: PhysicsWorld,
    private readonly playing: () => boolean,
  ) {
    this.feeler = new Feeler(world)
  }

  get held(): Object3D | null {
    return this.hold?.body.exists ? this.hold.body.actor : null
  }

  get target(): Object3D | null {
    return this.aim()?.actor ?? null
  }

  configure(options: GrabOptions): void {
    const report = reportTo(this.world.space.engine.log, 'useGrab')
    this.options = { ...options, ...readProps<Numbers<typeof RULES>>(RULES, options, report) }
  }

  join(): () => void {
    this.world.members.add(this)
    return () => {
      this.world.members.delete(this)
      this.letGo()
    }
  }

  /** Throws what is held, or else pushes. */
  primary(): void {
    if (!this.held) return this.shove(1, 'onPush')
    this.look()
    const { body } = this.letGo()!
    body.velocity = vector.copy(this.forward).multiplyScalar(this.options.throwSpeed)
    this.report('onThrow', body)
  }

  secondary(): void {
    if (!this.held) this.shove(-1, 'onPull')
  }

  /** Drops what is held, or else picks up. */
  use(): void {
    const { held } = this
    // Also what has been removed since the last step, and so is not `held`.
    this.drop()
    if (held) return
    const body = this.aim()
    if (!body || body.mass > this.options.maxMass) return
    const point = this.aimedPoint()
    const raw = body.raw!
    const rotation = this.heading.clone().invert().multiply(turn.copy(raw.rotation()))
    const radius = point.distanceTo(raw.worldCom())
    this.hold = {
      body,
      raw,
      radius,
      rotation,
      gravityScale: raw.gravityScale(),
      continuous: raw.isCcdEnabled(),
      lookAhead: raw.softCcdPrediction(),
      hiddenFor: 0,
    }
    this.lift(raw)
    this.report('onGrab', body, point)
  }

  drop(): void {
    const hold = this.letGo()
    if (!hold) return
    hold.body.velocity = hold.body.velocity.clone().clampLength(0, DROP_SPEED)
    this.report('onDrop', hold.body)
  }

  beforeStep(step: number): void {
    const { hold, eye, forward, feeler } = this
    if (!hold) return
    const { raw, radius } = hold
    if (!raw || hold.body.raw !== raw || this.options.enabled === false || !this.playing()) return this.drop()
    if (raw.gravityScale() !== 0) {
      // A new size or new props have given it its own settings again.
      hold.gravityScale = raw.gravityScale()
      hold.continuous = raw.isCcdEnabled()
      this.lift(raw)
    }
    this.look()
    const at = raw.worldCom()
    const distance = vector.copy(at).sub(eye).length()
    const blocked = distance > 0 && feeler.feel(eye, vector, distance, hold.body.actor)?.mass === 0
    hold.hiddenFor = blocked ? hold.hiddenFor + step : 0
    if (hold.hiddenFor > HIDDEN_FOR || distance > this.options.range + ARM + radius * 2) return this.drop()

    // The hand stops short of a wall, so that it does not grind the body into it.
    const walled = feeler.feel(eye, forward, ARM + radius * 2, hold.body.actor)?.mass === 0
    goal.copy(forward).multiplyScalar(walled ? Math.max(feeler.distance - radius, 0) : ARM + radius)
    const ahead = vector.set(0, 0, -1).applyQuaternion(this.heading)
    goal.addScaledVector(ahead, Math.max(CLEAR_OF_BODY + radius - goal.dot(ahead), 0)).add(eye)
    const rate = Math.min(FOLLOW, 1 / step)
    raw.setLinvel(goal.sub(at).multiplyScalar(rate).clampLength(0, FASTEST), true)
    turn.copy(this.heading).multiply(hold.rotation).multiply(current.copy(raw.rotation()).invert())
    raw.setAngvel(
      vector
        .set(turn.x, turn.y, turn.z)
        .multiplyScalar(2 * rate * Math.sign(turn.w))
        .clampLength(0, FASTEST),
      true,
    )
  }

  save(refer: (body: BodyHandle) => SavedSolid): SavedHold | undefined {
    if (!this.hold) return undefined
    const { body, raw: _, rotation, ...rest } = this.hold
    return { ...rest, body: refer(body), quaternion: rotation.toArray() }
  }

  restore(saved: SavedHold, body: BodyHandle | undefined): void {
    if (!body) return
    const { raw } = body
    const { radius, gravityScale, continuous, lookAhead, hiddenFor } = saved
    const rotation = new Quaternion().fromArray(saved.quaternion)
    this.hold = { body, raw, radius, rotation, gravityScale, continuous, lookAhead, hiddenFor }
    if (raw) this.lift(raw)
  }

  private lift(raw: RawBody): void {
    raw.setGravityScale(0, true)
    raw.enableCcd(true)
    raw.setSoftCcdPrediction(LOOK_AHEAD)
    this.carry(raw)
  }

  private shove(sign: number, handler: 'onPush' | 'onPull'): void {
    const body = this.aim()
    if (!body) return
    const { pushSpeed, maxMass } = this.options
    // Looking down at a crate should slide it, not press it into the floor.
    vector.copy(this.forward).multiplyScalar(sign)
    if (vector.y < 0) vector.setY(0).normalize()
    body.applyImpulse(vector.multiplyScalar(pushSpeed * Math.min(body.mass, maxMass)))
    this.report(handler, body, this.aimedPoint())
  }

  /** The movable body under the crosshair. */
  private aim(): BodyHandle | null {
    if (this.options.enabled === false || !this.playing()) return null
    this.look()
    const body = this.feeler.feel(this.eye, this.forward, this.options.range)
    const raw = body?.raw
    if (!raw?.isDynamic()) return null
    // Moving what it stands on would let the player fly.
    const { items } = this.world.characters
    for (let i = 0; i < items.length; i++) if (items[i].walk.footing.collider?.parent() === raw) return null
    return body
  }

  /** Where the latest `aim` met its body. */
  private aimedPoint(): Vector3 {
    return this.eye.clone().addScaledVector(this.feeler.direction, this.feeler.distance)
  }

  private look(): void {
    trueMatrix(this.world.space.engine.camera, matrix)
    this.eye.setFromMatrixPosition(matrix)
    this.forward.set(0, 0, -1).transformDirection(matrix)
    // From behind a character, the hand starts beside its head and not at the camera.
    const walk = this.world.characters.items.at(0)?.walk
    const ahead = walk
      ? head
          .copy(walk.feet)
          .setY(walk.feet.y + walk.torso.height)
          .sub(this.eye)
          .dot(this.forward)
      : 0
    if (ahead > 1) this.eye.addScaledVector(this.forward, ahead)
    // Taken from the view's right, which has a heading even when it looks straight down.
    const half = atan2(-matrix.elements[2], matrix.elements[0]) / 2
    this.heading.set(0, sin(half), 0, cos(half))
  }

  letGo(): Hold | null {
    const { hold } = this
    const raw = this.world.space.alive(hold?.raw ?? null)
    raw?.setGravityScale(hold!.gravityScale, true)
    raw?.enableCcd(hold!.continuous)
    raw?.setSoftCcdPrediction(hold!.lookAhead)
    this.hold = null
    this.carry(null)
    return hold
  }

  private carry(raw: RawBody | null): void {
    for (const { walk } of this.world.characters.items) walk.footing.held = raw
  }

  private report(
    handler: 'onPush' | 'onPull' | 'onGrab' | 'onDrop' | 'onThrow',
    { actor, instanceId, body, raw }: BodyHandle,
    at?: Vector3,
  ): void {
    const point = at ?? new Vector3().copy(raw?.translation() ?? this.eye)
    const event = { actor, instanceId, body, point, direction: this.forward.clone() }
    this.world.space.announce(`${handler} of useGrab`, () => this.options[handler]?.(event))
  }
}
