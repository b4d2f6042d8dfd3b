import { Vector3 } from 'three'

/** A cone angle that leaves nothing out, in radians. */
export const ALL_ROUND = Math.PI

/** The part of the world that a light can reach: a ball, cut down to a cone for a spot. */
export class Reach {
  readonly position = new Vector3()
  /** The unit vector along which a spot shines. */
  readonly direction = new Vector3(0, -1, 0)
  /** In metres; `Infinity` when unlimited. */
  radius = Infinity
  /** From the axis to the cone's edge: up to π/2, or `ALL_ROUND`. */
  angle = ALL_ROUND
  /** Set by whoever changes the fields above, and cleared when the cells have caught up. */
  reshaped = false
  /** The version of the cells at which it was last reshaped. */
  reshapedAt = -Infinity
  /** Whether the cells keep it apart from the lights that stand still. */
  roving = false
}
