import type { FbxObject } from './object.js'
import { numbersIn, type Numbers } from './record.js'

export const TICKS_PER_SECOND = 46_186_158_000

// The bits of a key's flags.
const STEP = 0x2
const LINEAR = 0x4
const CUBIC = 0x8
const AUTO_OR_STEP_EARLY = 0x100
const TCB = 0x200
const USER = 0x400
const FLAT_BESIDE_EQUAL = 0x1000
const TIME_INDEPENDENT = 0x2000
const NO_OVERSHOOT = 0x4000
const WEIGHTED_OUT = 0x100_0000
const WEIGHTED_IN = 0x200_0000

/** A tangent's weight is stored in 16 bits, as a share of this. */
const FULL_WEIGHT = 9999
/** From this version on, an ASCII file prints the bits of a key's floats as whole numbers. */
const BITS_VERSION = 7200

function bezier(a: number, b: number, c: number, d: number, t: number): number {
  const s = 1 - t
  return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d)
}

/** One animated number, with the steps, lines and splines that three's loader reads as lines. */
export class Curve {
  /** In seconds. */
  readonly times: Float64Array
  readonly values: Numbers
  /** For each key, which of the shared attributes it has. */
  private readonly attributes: Int32Array
  private readonly flags: Numbers
  /** Four for each attribute: the slope out, the slope into the next key, both weights, and one that is not used. */
  private readonly data: Float32Array
  private readonly weights: Uint16Array

  constructor(object: FbxObject, version: number) {
    const { record } = object
    this.times = new Float64Array(numbersIn(record, 'KeyTime'))
    this.values = object.array('KeyValueFloat')
    if (this.times.length !== this.values.length)
      throw object.damaged(`has ${this.times.length} times and ${this.values.length} values`)
    for (let i = 0; i < this.times.length; i++) {
      this.times[i] /= TICKS_PER_SECOND
      if (!Number.isFinite(this.times[i]) || (i > 0 && this.times[i] < this.times[i - 1]))
        throw object.damaged('has keys that are out of order')
    }
    this.flags = numbersIn(record, 'KeyAttrFlags')
    const data = numbersIn(record, 'KeyAttrDataFloat')
    const bits = !(data instanceof Float32Array) && version >= BITS_VERSION && data.every(Number.isInteger)
    const { buffer } = bits ? new Int32Array(data) : new Float32Array(data)
    this.data = new Float32Array(buffer)
    this.weights = new Uint16Array(buffer)
    this.attributes = new Int32Array(this.times.length)
    let key = 0
    numbersIn(record, 'KeyAttrRefCount').forEach((count, attribute) => {
      if (count > 0) this.attributes.fill(attribute, key, (key += count))
    })
  }

  /** Whether the value holds from a key on, and then jumps. */
  steps(key: number): boolean {
    return (this.flagsOf(key) & STEP) !== 0 && this.values[key] !== this.values[key + 1]
  }

  at(time: number): number {
    const { times, values } = this
    let key = 0
    let next = times.length - 1
    if (time >= times[next]) return values[next]
    if (time <= times[0]) return values[0]
    while (next - key > 1) {
      const middle = (key + next) >> 1
      if (times[middle] <= time) key = middle
      else next = middle
    }
    const flags = this.flagsOf(key)
    const span = times[next] - times[key]
    const share = (time - times[key]) / span
    if (share === 0) return values[key]
    if (flags & STEP) return values[flags & AUTO_OR_STEP_EARLY ? next : key]
    if (!(flags & CUBIC)) return values[key] + (values[next] - values[key]) * share

    const out = flags & WEIGHTED_OUT ? this.weight(key, 0) : 1 / 3
    const into = flags & WEIGHTED_IN ? this.weight(key, 1) : 1 / 3
    let t = share
    if (flags & (WEIGHTED_OUT | WEIGHTED_IN)) {
      t = 0.5
      for (let step = 0.25; step > 1e-7; step /= 2) t += bezier(0, out, 1 - into, 1, t) < share ? step : -step
    }
    const first = values[key] + this.slope(key, true) * span * out
    const second = values[next] - this.slope(next, false) * span * into
    return bezier(values[key], first, second, values[next], t)
  }

  private flagsOf(key: number): number {
    return this.flags[this.attributes[key]] ?? LINEAR
  }

  private datum(key: number, index: number): number {
    const value = this.data[this.attributes[key] * 4 + index]
    return Number.isFinite(value) ? value : 0
  }

  private weight(key: number, end: number): number {
    return Math.min(1, (this.weights[this.attributes[key] * 8 + 4 + end] ?? 0) / FULL_WEIGHT)
  }

  /** The slope that leaves or reaches a key, per second. Only a tangent set by hand is stored. */
  private slope(key: number, leaving: boolean): number {
    const { times, values } = this
    const flags = this.flagsOf(key)
    if (flags & USER || !(flags & CUBIC) || !(flags & (TCB | AUTO_OR_STEP_EARLY)))
      return leaving ? this.datum(key, 0) : this.datum(key - 1, 1)
    const [before, after] = [times[key] - times[key - 1], times[key + 1] - times[key]]
    const [rise, nextRise] = [values[key] - values[key - 1], values[key + 1] - values[key]]
    if (!(before > 0 && after > 0)) return flags & NO_OVERSHOOT ? 0 : leaving ? nextRise / after : rise / before
    if (flags & TCB) {
      const [tension, continuity, bias] = [0, 1, 2].map((index) => this.datum(key, index))
      const lean = leaving ? continuity : -continuity
      return ((1 - tension) * ((1 + bias) * (1 + lean) * rise + (1 - bias) * (1 - lean) * nextRise)) / (before + after)
    }
    if (flags & FLAT_BESIDE_EQUAL && rise * nextRise === 0) return 0
    const [left, right, across] = [rise / before, nextRise / after, (rise + nextRise) / (before + after)]
    const slope = flags & TIME_INDEPENDENT ? across : (across + (left * after + right * before) / (before + after)) / 2
    if (!(flags & NO_OVERSHOOT)) return slope
    return left * right > 0 ? Math.sign(slope) * Math.min(Math.abs(slope), 3 * Math.abs(left), 3 * Math.abs(right)) : 0
  }
}
