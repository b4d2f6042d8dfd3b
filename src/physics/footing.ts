import { Quaternion, Vector3 } from 'three'
import type { CharacterBuild } from '../contracts/bodies.js'
import { cos } from '../math/portable.js'
import { BodyPoses } from './body-poses.js'
import type { Collider, Rapier, RawBody } from './rapier.js'
import type { Space } from './space.js'
import type { Sweeper } from './sweeper.js'
import type { Torso } from './torso.js'

/** The sole's radius, as a share of the capsule's. */
const SOLE = 2 / 3
/** How far past an edge the ground is sampled, to read its top and not its corner. In metres. */
const PAST_EDGE = 0.01
/** A light body whose top is more than this above the feet is kicked aside and not stepped on. In metres. */
const KICKED_ABOVE = 0.06
/** Up to this mass a body is light, in kilograms. */
export const LIGHT = 10
/** Rapier's rays miss a box when they run exactly along a face, and levels are built on round numbers. In metres. */
const OFF_GRID = new Vector3(1.37e-4, 0, 0.71e-4)
/** Ground that the sole meets with a normal this upright is level; a ray that goes `CRACK` metres below it has missed it. */
const FLAT = 0.99
const CRACK = 0.02
/** Heights that differ by less than this are one. In metres. */
const LEVEL = 0.002
const DOWN = new Vector3(0, -1, 0)

const from = new Vector3()
const uphill = new Vector3()
/** The pose of the ground. */
const origin = new Vector3()
const turn = new Quaternion()

/** Finds the ground under a character, and follows it when it moves. */
export class Footing {
  /** What it stands on. */
  collider: Collider | null = null
  /** What it holds, which it must not ride. */
  held: RawBody | null = null
  /** The height of the ground that `find` found, under the character's centre. */
  height = 0
  /** The level way out of a slope that is too steep, if `find` found the feet inside one. Otherwise zero. */
  readonly bank = new Vector3()
  /** The level way from the feet to just past where the sole met that ground. Zero if it met it under the centre. */
  readonly ahead = new Vector3()
  /** Where the feet are on the collider, in its space and in the world. */
  readonly local = new Vector3()
  readonly world = new Vector3()
  private readonly sole: InstanceType<Rapier['Ball']>
  private readonly ankles: InstanceType<Rapier['Ball']>
  private readonly poses: BodyPoses
  private feetHeight = 0
  /** How far ahead the `bank` would be a step above the feet, in metres. */
  private bankRun = 0

  constructor(
    private readonly space: Space,
    private readonly sweeper: Sweeper,
    private readonly torso: Torso,
    private readonly build: CharacterBuild,
  ) {
    this.sole = new space.rapier.Ball(1)
    this.ankles = new space.rapier.Ball(1)
    this.poses = new BodyPoses(space.rapier)
  }

  /** Looks for ground that can be stood on, from a step above the feet to `depth` below them. */
  find(feet: Vector3, depth: number, onFoot: boolean): Collider | null {
    const { sweeper, sole, ahead } = this
    const { radius, stepHeight } = this.build
    sole.radius = radius * SOLE
    this.feetHeight = feet.y
    this.bank.set(0, 0, 0)
    sweeper.accepts = onFoot ? this.isNotUnderfoot : this.isNotCarried
    // The sole starts inside the capsule, where nothing else can be.
    const lift = Math.min(stepHeight + radius, this.torso.height - radius)
    from.copy(feet).y += lift
    const edge = sweeper.sweep(sole, from, DOWN, lift + depth, 0)
    let ground: Collider | null = null
    if (edge) {
      const { collider } = edge
      const touchedAt = edge.point.y
      const flatAt = edge.normal.y > FLAT ? touchedAt : NaN
      ahead.copy(edge.point).sub(feet).setY(0)
      const offset = ahead.length()
      ahead.multiplyScalar(offset > PAST_EDGE ? 1 + PAST_EDGE / offset : 0)
      ground = this.sample(ahead, 1, depth)
      if (ground && this.height < touchedAt - LEVEL) {
        // The sole meets a ramp before the centre is over it, where the ramp's plane runs under the floor.
        const { height } = this
        const under = this.sample(ahead, 0, depth)
        if (under && this.height > height + LEVEL) ground = under
        else this.height = height
      }
      // A slope that is too steep may have level ground at its foot, on the other side.
      ground ??= this.sample(ahead, 0, depth) ?? this.sample(ahead, -1, depth)
      // A ray can fall through a crack between tiles that the sole rests on.
      if (this.reaches(flatAt, depth) && (!ground || this.height < flatAt - CRACK))
        [ground, this.height] = [collider, flatAt]
      if (onFoot) ground ??= this.kerb(depth)
    }
    sweeper.accepts = undefined
    return ground
  }

  /** Visits the light bodies at its ankles, which neither hold it up nor stop it. */
  forEachUnderfoot(feet: Vector3, visit: (collider: Collider) => void): void {
    this.ankles.radius = this.build.radius
    this.feetHeight = feet.y
    from.copy(feet).y += this.build.radius / 2
    this.visit = visit
    this.sweeper.overlapping(this.ankles, from, this.visitIfUnderfoot)
  }

  /** Notes where on the ground the feet are. */
  plant(collider: Collider | null, feet: Vector3): void {
    this.collider = collider
    if (!collider) return
    this.readPose(collider)
    this.local.copy(feet).sub(origin).applyQuaternion(turn.invert())
    this.world.copy(this.local).applyQuaternion(turn.invert()).add(origin)
  }

  /** How far the ground has carried the feet since `plant`. */
  carried(target: Vector3): Vector3 {
    const { collider, space } = this
    if (!collider || space.world.colliders.get(collider.handle) !== collider) return target.set(0, 0, 0)
    this.readPose(collider)
    return target.copy(this.local).applyQuaternion(turn).add(origin).sub(this.world)
  }

  private readPose(collider: Collider): void {
    this.poses.readCollider(this.space.world.colliders, collider, origin, turn)
  }

  private visit: ((collider: Collider) => void) | undefined
  private readonly visitIfUnderfoot = (collider: Collider): void => {
    if (!this.isNotUnderfoot(collider)) this.visit?.(collider)
  }

  private readonly isNotCarried = (collider: Collider): boolean => this.held === null || collider.parent() !== this.held

  private readonly isNotUnderfoot = (collider: Collider): boolean => {
    if (!this.isNotCarried(collider)) return false
    const raw = collider.parent()
    if (collider === this.collider || !raw?.isDynamic() || raw.mass() > LIGHT) return true
    return raw.worldCom().y < this.feetHeight + KICKED_ABOVE / 2
  }

  private sample(offset: Vector3, times: number, depth: number): Collider | null {
    const { radius, stepHeight, maxSlope } = this.build
    const { x, z } = from
    from.addScaledVector(offset, times).add(OFF_GRID)
    const touch = this.sweeper.drop(from, stepHeight + radius * 2 + depth)
    from.setX(x).setZ(z)
    if (!touch) return null
    const { point, normal } = touch
    if (normal.y < cos(maxSlope)) {
      if (times === 0 && point.y > this.feetHeight) {
        const lean = this.bank.copy(normal).setY(0).length()
        this.bank.normalize()
        this.bankRun = ((this.feetHeight + stepHeight - point.y) * normal.y) / lean
      }
      return null
    }
    // On a slope the sole touches uphill of the centre.
    this.height = point.y + ((point.x - x) * normal.x + (point.z - z) * normal.z) / normal.y
    return this.reaches(this.height, depth) ? touch.collider : null
  }

  /** A bank that ends within a step's height is a step with a slanted face. The feet go on level until the sole finds its top. */
  private kerb(depth: number): Collider | null {
    if (this.bank.lengthSq() === 0) return null
    const top = this.sample(uphill.copy(this.bank).multiplyScalar(this.bankRun + PAST_EDGE), -1, depth)
    this.height = this.feetHeight
    return top
  }

  private reaches(height: number, depth: number): boolean {
    const rise = height - this.feetHeight
    return rise <= this.build.stepHeight + 1e-3 && rise >= -depth
  }
}
