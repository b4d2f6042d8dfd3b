import type { Box3, Quaternion, Vector3 } from 'three'
import { writeVector } from '../../math/write-vector.js'

/**
 * A cohort is a few particles sent out at even intervals from a straight path. It is all that the CPU knows of them.
 *
 * | Texel | xyz | w |
 * |---|---|---|
 * | 0 | the first one's birth (its age, on the GPU); the interval; the count | the emitter's row of styles |
 * | 1 | where the first was born | its serial number, which seeds it |
 * | 2 | from one birthplace to the next | scale |
 * | 3 | the emitter's quaternion | |
 */
export const COHORT_TEXELS = 4
const FLOATS = COHORT_TEXELS * 4
/** A float holds whole numbers up to this. */
const SERIALS = 2 ** 24

/** A run of births. Its fields are reused. */
export interface Births {
  count: number
  /** Of the first, in game seconds. */
  time: number
  interval: number
  readonly position: Vector3
  readonly stride: Vector3
  readonly rotation: Quaternion
  scale: number
}

/** One emitter's living cohorts, oldest first, in a ring. */
export class Cohorts {
  length = 0
  private ring = new Float64Array(4 * FLOATS)
  private first = 0
  private serial = 0

  /** `size` is the most particles in a cohort. It can be raised at any time, and lowered while there are none. */
  constructor(public size: number) {}

  /** With `follows`, the births go on from the last ones, at the same pace and place. */
  add(births: Births, follows: boolean): void {
    const { time, interval, position, stride, rotation } = births
    let born = 0
    if (follows && this.length > 0) {
      const count = this.start(this.length - 1) + 2
      born = Math.min(births.count, this.size - this.ring[count])
      this.ring[count] += born
    }
    for (; born < births.count; born += this.size) {
      if (this.length * FLOATS === this.ring.length) this.grow()
      const { ring } = this
      const at = this.start(this.length++)
      ring[at] = time + born * interval
      ring[at + 1] = interval
      ring[at + 2] = Math.min(births.count - born, this.size)
      ring[at + 4] = position.x + born * stride.x
      ring[at + 5] = position.y + born * stride.y
      ring[at + 6] = position.z + born * stride.z
      ring[at + 7] = (this.serial + born) % SERIALS
      writeVector(stride, ring, at + 8)
      ring[at + 11] = births.scale
      ring[at + 12] = rotation.x
      ring[at + 13] = rotation.y
      ring[at + 14] = rotation.z
      ring[at + 15] = rotation.w
    }
    this.serial += births.count
  }

  /** Moves the oldest `count`, which stand still, to another birthplace. */
  relocate(count: number, { position, rotation, scale }: Births): void {
    for (let i = 0; i < Math.min(count, this.length); i++) {
      const at = this.start(i)
      position.toArray(this.ring, at + 4)
      this.ring[at + 11] = scale
      rotation.toArray(this.ring, at + 12)
    }
  }

  /** Drops those whose youngest has outlived the longest life. Returns whether there were any. */
  expire(now: { readonly time: number }, style: { readonly longestLife: number }): boolean {
    const { ring, length } = this
    const before = now.time - style.longestLife
    for (; this.length > 0; this.length--) {
      const at = this.start(0)
      if (ring[at] + ring[at + 1] * (ring[at + 2] - 1) >= before) break
      this.first = (this.first + 1) % (ring.length / FLOATS)
    }
    return this.length < length
  }

  /** How many were born after one time and by another. */
  bornBetween(from: number, to: number): number {
    const { ring } = this
    let total = 0
    for (let i = 0; i < this.length; i++) {
      const at = this.start(i)
      const by = (time: number): number =>
        time < ring[at]
          ? 0
          : Math.min(Math.floor((time - ring[at]) / (ring[at + 1] || Number.MIN_VALUE)) + 1, ring[at + 2])
      total += by(to) - by(from)
    }
    return total
  }

  /** Sets `target` round all of their particles, given how far from its birthplace one can be. */
  enclose({ min: low, max: high }: Box3, target: Box3): void {
    const { ring } = this
    const { min, max } = target.makeEmpty()
    for (let i = 0; i < this.length * 2; i++) {
      const at = this.start(i >> 1)
      const along = i & 1 ? ring[at + 2] : 0
      const x = ring[at + 4] + ring[at + 8] * along
      const y = ring[at + 5] + ring[at + 9] * along
      const z = ring[at + 6] + ring[at + 10] * along
      const scale = ring[at + 11]
      min.x = Math.min(min.x, x + low.x * scale)
      min.y = Math.min(min.y, y + low.y * scale)
      min.z = Math.min(min.z, z + low.z * scale)
      max.x = Math.max(max.x, x + high.x * scale)
      max.y = Math.max(max.y, y + high.y * scale)
      max.z = Math.max(max.z, z + high.z * scale)
    }
  }

  /** Writes them for the GPU from cohort `index` on. Ages keep their precision in a float, which times would not. */
  write(target: Float32Array, index: number, row: number, { time }: { time: number }): void {
    const { ring } = this
    for (let i = 0, to = index * FLOATS; i < this.length; i++, to += FLOATS) {
      const at = this.start(i)
      for (let k = 1; k < FLOATS; k++) target[to + k] = ring[at + k]
      target[to] = time - ring[at]
      target[to + 3] = row
    }
  }

  private start(index: number): number {
    return ((this.first + index) * FLOATS) % this.ring.length
  }

  private grow(): void {
    const ring = new Float64Array(this.ring.length * 2)
    ring.set(this.ring.subarray(this.first * FLOATS))
    ring.set(this.ring.subarray(0, this.first * FLOATS), this.ring.length - this.first * FLOATS)
    this.ring = ring
    this.first = 0
  }
}
