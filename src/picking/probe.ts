import { Vector3, type Matrix4 } from 'three'

/** Boxes are entered this much early and left this much late, so that rounding hides no triangle. As a ratio, and in metres. */
const SLACK = 1e-6

/**
 * A ray in some space. Its direction keeps the length that the transform gives it, so that distances are the world's in
 * every space. Numbers live in fields because V8 boxes a fraction that is passed or returned.
 */
export class Probe {
  readonly origin = new Vector3()
  readonly direction = new Vector3()
  /** Nothing farther than this is of interest. */
  far = Infinity
  /** The origin, then the reciprocal of the direction. */
  readonly slabs = new Float64Array(6)

  /** Call it after setting the origin or the direction. */
  prepare(): this {
    const { origin, direction, slabs } = this
    slabs[0] = origin.x
    slabs[1] = origin.y
    slabs[2] = origin.z
    slabs[3] = 1 / direction.x
    slabs[4] = 1 / direction.y
    slabs[5] = 1 / direction.z
    return this
  }

  /** Becomes `world` as seen from the space of a world matrix. Returns false when that space has no volume. */
  enter(world: Probe, { elements: m }: Matrix4): boolean {
    const xx = m[5] * m[10] - m[6] * m[9]
    const xy = m[6] * m[8] - m[4] * m[10]
    const xz = m[4] * m[9] - m[5] * m[8]
    const scale = 1 / (m[0] * xx + m[1] * xy + m[2] * xz)
    if (!Number.isFinite(scale)) return false
    for (let i = 0; i < 2; i++) {
      const from = i ? world.direction : world.origin
      const to = i ? this.direction : this.origin
      const x = i ? from.x : from.x - m[12]
      const y = i ? from.y : from.y - m[13]
      const z = i ? from.z : from.z - m[14]
      to.x = (xx * x + xy * y + xz * z) * scale
      to.y =
        ((m[2] * m[9] - m[1] * m[10]) * x + (m[0] * m[10] - m[2] * m[8]) * y + (m[1] * m[8] - m[0] * m[9]) * z) * scale
      to.z =
        ((m[1] * m[6] - m[2] * m[5]) * x + (m[2] * m[4] - m[0] * m[6]) * y + (m[0] * m[5] - m[1] * m[4]) * z) * scale
    }
    this.far = world.far
    this.prepare()
    return true
  }

  /** Whether it meets the box whose least and greatest corners are the six numbers from `at`. */
  meets(boxes: Float32Array, at: number): boolean {
    const { slabs } = this
    let near = 0
    let far = this.far
    for (let axis = 0; axis < 3; axis++) {
      const rate = slabs[axis + 3]
      const enter = (boxes[at + axis + (rate < 0 ? 3 : 0)] - slabs[axis]) * rate
      const leave = (boxes[at + axis + (rate < 0 ? 0 : 3)] - slabs[axis]) * rate
      // A ray that runs along a face gives NaN, which these comparisons ignore.
      if (enter > near) near = enter
      if (leave < far) far = leave
    }
    return near < Infinity && near <= far * (1 + SLACK) + SLACK
  }
}
