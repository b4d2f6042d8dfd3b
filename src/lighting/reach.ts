import { Vector3, type Box3, type Sphere } from 'three'

/** A cone angle that leaves nothing out, in radians. */
export const ALL_ROUND = Math.PI

/** The gap below which a cone counts as touching a box, in metres. */
const TOUCH = 1e-5
const MAX_PROJECTIONS = 1000

const inBox = new Vector3()
const inCone = new Vector3()
const gap = new Vector3()
const side = new Vector3()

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

  /** Sets `ball` to a small sphere round all of it. */
  enclose(ball: Sphere): void {
    const { radius, angle } = this
    ball.center.copy(this.position)
    ball.radius = radius
    if (angle === ALL_ROUND || radius === Infinity) return
    const narrow = angle < Math.PI / 4
    const along = narrow ? radius / (2 * Math.cos(angle)) : radius * Math.cos(angle)
    ball.center.x += this.direction.x * along
    ball.center.y += this.direction.y * along
    ball.center.z += this.direction.z * along
    ball.radius = narrow ? along : radius * Math.sin(angle)
  }

  /** Whether any point of the box is within reach. Touching counts. */
  touches(box: Box3): boolean {
    if (box.isEmpty() || box.distanceToPoint(this.position) > this.radius) return false
    if (this.angle === ALL_ROUND) return true

    // Both shapes are convex, so projecting back and forth either meets or finds a plane between them.
    box.getCenter(inBox)
    for (let i = 0; i < MAX_PROJECTIONS; i++) {
      this.nearestInCone(inBox, inCone)
      if (gap.subVectors(inBox, inCone).length() < TOUCH) return true
      inBox.set(gap.x > 0 ? box.min.x : box.max.x, gap.y > 0 ? box.min.y : box.max.y, gap.z > 0 ? box.min.z : box.max.z)
      if (inBox.sub(inCone).dot(gap.normalize()) > TOUCH) return false
      box.clampPoint(inCone, inBox)
    }
    return true
  }

  private nearestInCone(point: Vector3, out: Vector3): void {
    const along = out.subVectors(point, this.position).dot(this.direction)
    const across = side.copy(out).addScaledVector(this.direction, -along).length()
    const cos = Math.cos(this.angle)
    const sin = Math.sin(this.angle)
    if (across * cos > along * sin) {
      const slant = Math.max(0, along * cos + across * sin)
      out.copy(side.setLength(slant * sin)).addScaledVector(this.direction, slant * cos)
    }
    if (out.length() > this.radius) out.setLength(this.radius)
    out.add(this.position)
  }
}
