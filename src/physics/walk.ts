import { MathUtils, Vector3, type Object3D } from 'three'
import type { CharacterBuild } from '../contracts/bodies.js'
import { exp } from '../math/portable.js'
import type { Touch } from './casts.js'
import { Footing } from './footing.js'
import type { Collider } from './rapier.js'
import type { SavedWalk } from './saved-shapes.js'
import type { Space } from './space.js'
import { Sweeper } from './sweeper.js'
import { Torso } from './torso.js'

/** A jump still works this long after walking off an edge, and is remembered this long before landing. In seconds. */
const GRACE = 0.12
/** How fast it can change course in the air, in metres per second squared. */
const AIR_CONTROL = 14
/** How fast the ground stops a knock, in metres per second squared. */
const GRIP = 20
/** Ground whose speed changes by more than this in a tick has been teleported. In metres per second. */
const JOLT = 3
/** A fall that is stopped for this many ticks, with nothing to stand on, is wedged. */
const WEDGED_AFTER = 8
/** Feet that are further than this into their ground are not standing on it. In metres. */
const SUNK = 0.005
const TERMINAL_SPEED = 55
/** How fast the head catches up after a step or a crouch, per second. */
const EASE = 14

const VECTORS = ['feet', 'wish', 'velocity', 'drift', 'lastCarry', 'skid'] as const

const move = new Vector3()
const start = new Vector3()
const before = new Vector3()

/** The rules of walking, jumping, crouching and falling, on a position in the world. */
export class Walk {
  readonly feet = new Vector3()
  readonly wish = new Vector3()
  /** In the air this is its momentum; on the ground, how it moved in the latest tick. */
  readonly velocity = new Vector3()
  readonly sweeper: Sweeper
  readonly torso: Torso
  readonly footing: Footing
  wantsToCrouch = false
  grounded = false
  sag = 0
  /** Set by whoever hears of a touch, when what is overhead is light enough to go up with it. */
  lifting = false
  /** The velocity of the ground that it stands on, or last stood on. */
  private readonly drift = new Vector3()
  private readonly lastCarry = new Vector3()
  /** What is left of a knock, on the ground. */
  private readonly skid = new Vector3()
  private launched = false
  private blockedFor = 0
  private sinceGround = Infinity
  private sinceJumpAsked = Infinity

  constructor(
    private readonly space: Space,
    character: Object3D,
    private readonly build: CharacterBuild,
    onTouch: (touch: Touch) => void,
  ) {
    this.sweeper = new Sweeper(space, character)
    this.torso = new Torso(space, this.sweeper, build, onTouch)
    this.footing = new Footing(space, this.sweeper, this.torso, build)
  }

  /** No more than it wishes, so that a knock, or the tick in which it lands on a platform, is not taken for walking. */
  get groundSpeed(): number {
    return Math.min(move.subVectors(this.velocity, this.drift).setY(0).length(), this.wish.length())
  }

  jump(): void {
    this.sinceJumpAsked = 0
  }

  /** Forgets its motion and its ground, after a teleport. */
  reset(): void {
    this.velocity.set(0, 0, 0)
    this.drift.set(0, 0, 0)
    this.skid.set(0, 0, 0)
    this.launched = false
    this.footing.plant(null, this.feet)
    this.grounded = false
    this.sinceGround = Infinity
  }

  launch(velocity: Vector3): void {
    this.reset()
    this.velocity.copy(velocity)
    this.launched = true
  }

  /** All but its ground. */
  save(): SavedWalk {
    const { sag, wantsToCrouch, grounded, lifting, launched, blockedFor } = this
    const vectors = Object.fromEntries(VECTORS.map((name) => [name, this[name].toArray() as number[]]))
    return {
      ...(vectors as Record<(typeof VECTORS)[number], number[]>),
      sag,
      wantsToCrouch,
      grounded,
      lifting,
      launched,
      blockedFor,
      height: this.torso.height,
      sinceGround: this.sinceGround < Infinity ? this.sinceGround : null,
      sinceJumpAsked: this.sinceJumpAsked < Infinity ? this.sinceJumpAsked : null,
    }
  }

  restore(saved: SavedWalk): void {
    const { sag, wantsToCrouch, grounded, lifting, launched, blockedFor } = saved
    Object.assign(this, { sag, wantsToCrouch, grounded, lifting, launched, blockedFor })
    for (const name of VECTORS) this[name].fromArray(saved[name])
    this.torso.height = saved.height
    this.sinceGround = saved.sinceGround ?? Infinity
    this.sinceJumpAsked = saved.sinceJumpAsked ?? Infinity
  }

  advance(step: number): void {
    const { feet, footing, torso, velocity, build } = this
    const gravity = -this.space.world.gravity.y
    start.copy(feet)
    const carried = this.grounded
    let pinned = false
    if (carried) {
      before.copy(footing.carried(move)).divideScalar(step)
      if (before.distanceTo(this.lastCarry) < JOLT) this.drift.copy(before)
      this.lastCarry.copy(before)
      const rise = torso.headroom(feet, move.y)
      pinned = rise < move.y
      feet.y += rise
      torso.slide(feet, move.setY(0), true)
    }
    torso.escape(feet)
    // One that starts on the ground walks from its first tick.
    if (!this.grounded && velocity.y <= 0) this.land(1e-3)
    this.crouch()
    if (this.sinceJumpAsked <= GRACE && this.sinceGround <= GRACE && build.jumpHeight > 0) {
      if (this.grounded) velocity.copy(this.wish).add(this.drift)
      velocity.y = Math.sqrt(2 * Math.abs(gravity) * build.jumpHeight) + Math.max(this.drift.y, 0)
      this.sinceJumpAsked = this.sinceGround = Infinity
      this.grounded = false
    }
    if (this.grounded) this.stride(step, pinned)
    else this.fly(step, gravity, carried)
    footing.plant(this.grounded ? footing.collider : null, feet)
    this.sinceGround = this.grounded ? 0 : this.sinceGround + step
    this.sinceJumpAsked += step
    this.sag = MathUtils.lerp(this.sag, build.height - torso.height, 1 - exp(-EASE * step))
  }

  private crouch(): void {
    const { torso, build, feet } = this
    const wanted = this.wantsToCrouch ? Math.min(build.crouchHeight, build.height) : build.height
    const growth = wanted - torso.height
    if (growth < 0 || (growth > 0 && torso.clearance(feet, growth) === growth)) torso.height = wanted
  }

  /** While it is `pinned` under a ceiling, the ground rises past its feet, and it can still walk off. */
  private stride(step: number, pinned: boolean): void {
    const { feet, footing, torso, build } = this
    before.copy(feet)
    torso.slide(feet, move.copy(this.wish).add(this.skid).setY(0).multiplyScalar(step), true, this.skid)
    this.skid.setLength(Math.max(this.skid.length() - GRIP * step, 0))
    const ground = footing.find(feet, build.stepHeight, true) ?? this.skirt()
    if (ground) {
      const rise = pinned ? Math.min(footing.height - feet.y, 0) : footing.height - feet.y
      const free = torso.clearance(feet, rise)
      if (rise > 0 && free < rise) {
        // There is no headroom on top of the step.
        if (!this.isSunkAt(before, true)) feet.copy(before)
      } else {
        feet.y += free
        this.sag = Math.min(this.sag + free, build.height / 2)
        footing.collider = ground
      }
    }
    this.grounded = ground !== null
    if (ground) this.velocity.copy(feet).sub(start).divideScalar(step)
    // What put it on its feet earlier in this tick, or out of a wall, is no momentum.
    else this.velocity.copy(feet).sub(before).divideScalar(step).add(this.drift)
  }

  /** The feet reach a slope that is too steep before the torso does. They take the stride again along it, or not at all. */
  private skirt(): Collider | null {
    const { feet, footing, torso, build } = this
    if (footing.bank.lengthSq() === 0) return null
    move.subVectors(feet, before).projectOnPlane(footing.bank)
    torso.slide(feet.copy(before), move, true)
    const ground = footing.find(feet, build.stepHeight, true)
    return ground || footing.bank.lengthSq() === 0 ? ground : footing.find(feet.copy(before), build.stepHeight, true)
  }

  /** Whether there is ground above its feet there, such as a lift that has risen past them. */
  private isSunkAt(place: Vector3, onFoot: boolean): boolean {
    return this.footing.find(place, 0, onFoot) !== null && this.footing.height - place.y > SUNK
  }

  /** Whether the feet would be in a step there, with no headroom on top of it. */
  private isCrampedAt(place: Vector3): boolean {
    if (!this.isSunkAt(place, false)) return false
    const rise = this.footing.height - place.y
    return this.torso.clearance(place, rise) < rise
  }

  /** In the tick of a jump its ground has `carried` it already, and that part of its velocity must not move it again. */
  private fly(step: number, gravity: number, carried: boolean): void {
    const { feet, velocity, torso, footing, drift } = this
    move.copy(this.wish).add(drift).sub(velocity).setY(0)
    velocity.add(move.clampLength(0, AIR_CONTROL * step))
    const fall = velocity.y
    velocity.y = Math.max(fall - gravity * step, -TERMINAL_SPEED)
    const rise = ((fall + velocity.y) / 2 - (carried ? Math.max(drift.y, 0) : 0)) * step
    move.copy(velocity)
    if (carried) move.sub(drift)
    // Sideways and vertical moves are made apart, so that running at a steep slope does not become a climb.
    before.copy(feet)
    torso.slide(feet, move.setY(0).multiplyScalar(step), true, velocity)
    // The torso alone fits a gap that is a step too low. Feet that are in its sill already may only leave.
    if (!feet.equals(before) && this.isCrampedAt(feet) && (!this.isCrampedAt(before) || move.dot(footing.ahead) > 0))
      feet.copy(before)
    if (rise <= 0 && this.land(-rise)) return
    before.copy(feet)
    torso.slide(feet, move.set(0, rise, 0), false)
    const blocked = Math.abs(feet.y - before.y) < Math.abs(rise) / 10 && !this.lifting
    this.lifting = false
    this.blockedFor = blocked ? this.blockedFor + 1 : 0
    if (blocked) velocity.y = 0
    // Between two steep faces, it can still jump out.
    if (this.blockedFor >= WEDGED_AFTER) this.sinceGround = 0
  }

  private land(depth: number): boolean {
    const { feet, footing } = this
    const ground = footing.find(feet, depth, false)
    if (!ground) return false
    const rise = footing.height - feet.y
    if (rise > 0 && this.torso.clearance(feet, rise) < rise) return false
    feet.y = footing.height
    this.sag += Math.max(rise, 0)
    footing.collider = ground
    this.velocity.y = this.sinceGround = 0
    this.drift.set(0, 0, 0)
    if (this.launched) this.skid.copy(this.velocity)
    this.launched = false
    this.blockedFor = 0
    return (this.grounded = true)
  }
}
