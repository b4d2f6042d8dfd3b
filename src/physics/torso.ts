import { Vector3 } from 'three'
import type { CharacterBuild } from '../contracts/bodies.js'
import type { Touch } from './casts.js'
import type { Collider, Rapier } from './rapier.js'
import type { Space } from './space.js'
import type { Sweeper } from './sweeper.js'

/** The gap that a character keeps from walls. In metres. */
export const SKIN = 0.02
const MOST_SLIDES = 4
/** A move shorter than this is not made. In metres. */
const NOTHING = 1e-6
/** A slide leaves a wall by this share of its length, so that rounding does not meet the same wall again. */
const VEER = 1e-3
/** A face whose normal has a `y` below this is a ceiling. A steeper one pushes the character aside. */
const OVERHEAD = -0.7
/** Within `SKIN` of a ceiling it could not walk. In metres. */
const HEAD_GAP = SKIN * 1.5
const UP = new Vector3(0, 1, 0)

const isUnyielding = (collider: Collider): boolean => !collider.parent()?.isDynamic()

const centre = new Vector3()
const way = new Vector3()
const left = new Vector3()
const direction = new Vector3()
const normal = new Vector3()
const previous = new Vector3()

/**
 * The part of a character that meets walls and ceilings: its capsule from a step's height upwards.
 * Stairs pass under it, so they cannot stall it as they do a capsule that has to roll over each edge.
 */
export class Torso {
  /** From the feet to the top of the head, in metres. */
  height: number
  private readonly capsule: InstanceType<Rapier['Capsule']>

  constructor(
    space: Space,
    private readonly sweeper: Sweeper,
    private readonly build: CharacterBuild,
    private readonly onTouch: (touch: Touch) => void,
  ) {
    this.capsule = new space.rapier.Capsule(1, 1)
    this.height = build.height
  }

  /** Moves the feet out of anything that has moved into the character, but never down, nor through a wall or a ceiling. */
  escape(feet: Vector3): void {
    this.centreOn(feet)
    way.copy(centre)
    this.sweeper.escape(this.capsule, way, SKIN)
    if (way.equals(centre)) return
    feet.y += this.headroom(feet, Math.max(way.sub(centre).y, 0))
    this.slide(feet, way.setY(0), true)
  }

  /** How much of a rise that is forced on it, however slight, no ceiling stops. Loose bodies give way. */
  headroom(feet: Vector3, rise: number): number {
    if (rise < NOTHING) return rise
    const { sweeper } = this
    this.centreOn(feet)
    sweeper.accepts = isUnyielding
    const touch = sweeper.sweep(this.capsule, centre, UP, rise + HEAD_GAP, 0)
    sweeper.accepts = undefined
    return touch && touch.normal.y < OVERHEAD ? Math.max(touch.distance - HEAD_GAP, 0) : rise
  }

  /** How much of a move straight up (or down, if negative) is free. */
  clearance(feet: Vector3, rise: number): number {
    if (Math.abs(rise) < SKIN / 2) return rise
    this.centreOn(feet)
    const touch = this.sweeper.sweep(this.capsule, centre, direction.set(0, Math.sign(rise), 0), Math.abs(rise), 0)
    return touch ? Math.sign(rise) * Math.max(touch.distance - SKIN / 2, 0) : rise
  }

  /** Moves the feet, sliding along what is met, which also takes its share of `velocity`. `level` treats all of it as upright walls. */
  slide(feet: Vector3, move: Vector3, level: boolean, velocity?: Vector3): void {
    left.copy(move)
    for (let i = 0; i < MOST_SLIDES; i++) {
      const length = left.length()
      if (length < NOTHING) return
      this.centreOn(feet)
      const touch = this.sweeper.sweep(this.capsule, centre, direction.copy(left).divideScalar(length), length, SKIN)
      if (!touch) return void feet.add(left)
      feet.addScaledVector(direction, touch.distance)
      left.addScaledVector(direction, -touch.distance)
      normal.copy(touch.normal)
      this.onTouch(touch)
      if (level && normal.setY(0).normalize().lengthSq() === 0) return
      left.addScaledVector(normal, -Math.min(left.dot(normal), 0))
      left.addScaledVector(normal, left.length() * VEER)
      velocity?.addScaledVector(normal, -Math.min(velocity.dot(normal), 0))
      // In a corner, sliding along this wall would lead back into the last, so only the crease between them is left.
      if (i > 0 && left.dot(previous) < 0) left.projectOnVector(previous.cross(normal))
      if (left.dot(move) <= 0) return
      previous.copy(normal)
    }
  }

  /** Sizes the capsule and places `centre`. */
  private centreOn(feet: Vector3): void {
    const { radius, stepHeight } = this.build
    this.capsule.radius = radius
    this.capsule.halfHeight = Math.max((this.height - stepHeight) / 2 - radius, 0)
    centre.copy(feet).y += this.height - radius - this.capsule.halfHeight
  }
}
