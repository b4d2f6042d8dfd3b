// JavaScript fixes the result of + - * / and sqrt, and leaves the last bit of Math.sin and the like to each engine.
// These use only the former, so they agree everywhere.

/** V8 boxes a fraction that it passes to a function too long to inline, so the long ones work on this instead. */
const io = new Float64Array(2)

const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1))
/** The coefficients of a series, highest power first. */
const series = (length: number, term: (n: number) => number): Float64Array =>
  Float64Array.from({ length }, (_, i) => term(length - 1 - i))

const SINE = series(8, (n) => (n % 2 ? 1 : -1) / factorial(2 * n + 3))
const COSINE = series(8, (n) => (n % 2 ? 1 : -1) / factorial(2 * n + 2))
const ARC_TANGENT = series(12, (n) => (n % 2 ? 1 : -1) / (2 * n + 3))
const EXPONENTIAL = /* @__PURE__ */ series(14, (n) => 1 / factorial(n + 1))
const LOGARITHM = /* @__PURE__ */ series(11, (n) => 1 / (2 * n + 3))

/** A constant in two parts: the first has few enough bits to be multiplied exactly, and the second is all that is left. */
const QUARTER_HIGH = Math.fround(Math.PI / 2)
const QUARTER_LOW = Math.PI / 2 - QUARTER_HIGH
/** What `Math.PI / 2` falls short by. */
const QUARTER_TAIL = 6.123233995736766e-17
const LN2_HIGH = Math.fround(Math.LN2)
const LN2_LOW = Math.LN2 - LN2_HIGH + 2.3190468138462996e-17
/** Past this many radians, whole turns are taken off first, and the result is no longer good to the last bits. */
const FAR = 1e8
/** atan(0), atan(1/3), atan(2/3) and atan(1). */
const THIRDS = Float64Array.of(0, 0.3217505543966422, 0.5880026035475675, Math.PI / 4)

function sineAndCosine(): void {
  const angle = Math.abs(io[0]) > FAR ? io[0] % (2 * Math.PI) : io[0]
  const quarters = Math.round(angle / (Math.PI / 2))
  const x = angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW - quarters * QUARTER_TAIL
  const square = x * x
  let sine = 0
  let cosine = 0
  for (let i = 0; i < SINE.length; i++) {
    sine = sine * square + SINE[i]
    cosine = cosine * square + COSINE[i]
  }
  sine = x + x * square * sine
  cosine = 1 + square * cosine
  const sign = quarters & 2 ? -1 : 1
  io[0] = sign * (quarters & 1 ? cosine : sine)
  io[1] = sign * (quarters & 1 ? -sine : cosine)
}

function arcTangent(): void {
  const y = io[0]
  const x = io[1]
  const rise = Math.abs(y)
  const run = Math.abs(x)
  const ratio = rise === run ? Math.sign(rise) : Math.min(rise, run) / Math.max(rise, run)
  const third = Math.round(ratio * 3) | 0
  const rest = (ratio - third / 3) / (1 + (ratio * third) / 3)
  const square = rest * rest
  let sum = 0
  for (let i = 0; i < ARC_TANGENT.length; i++) sum = sum * square + ARC_TANGENT[i]
  let angle = THIRDS[third] + (rest + rest * square * sum)
  if (rise > run) angle = Math.PI / 2 - angle
  if (x < 0 || 1 / x < 0) angle = Math.PI - angle
  io[0] = y < 0 || 1 / y < 0 ? -angle : angle
}

function exponential(): void {
  const power = Math.min(Math.max(io[0], -746), 710)
  const doublings = Math.round(power / Math.LN2) | 0
  const x = power - doublings * LN2_HIGH - doublings * LN2_LOW
  let sum = 0
  for (let i = 0; i < EXPONENTIAL.length; i++) sum = sum * x + EXPONENTIAL[i]
  let result = 1 + x * sum
  for (let i = Math.abs(doublings); i > 0; i--) result *= doublings > 0 ? 2 : 0.5
  io[0] = result
}

export function sin(angle: number): number {
  io[0] = angle
  sineAndCosine()
  return io[0]
}

export function cos(angle: number): number {
  io[0] = angle
  sineAndCosine()
  return io[1]
}

/** The sine and the cosine, for the price of one. The next call of any function here overwrites them. */
export function sinAndCos(angle: number): Float64Array {
  io[0] = angle
  sineAndCosine()
  return io
}

export function tan(angle: number): number {
  io[0] = angle
  sineAndCosine()
  return io[0] / io[1]
}

export function atan2(y: number, x: number): number {
  io[0] = y
  io[1] = x
  arcTangent()
  return io[0]
}

/** Replaces `values[at]` by its sine. V8 inlines no call that is seldom made, and so would box what `sin` takes and gives. */
export function sinAt(values: Float64Array, at: number): void {
  io[0] = values[at]
  sineAndCosine()
  values[at] = io[0]
}

/** Replaces `values[at]` by `atan2(values[at], values[at + 1])`. */
export function atan2At(values: Float64Array, at: number): void {
  io[0] = values[at]
  io[1] = values[at + 1]
  arcTangent()
  values[at] = io[0]
}

export const atan = (x: number): number => atan2(x, 1)
export const asin = (x: number): number => atan2(x, Math.sqrt((1 - x) * (1 + x)))
export const acos = (x: number): number => atan2(Math.sqrt((1 - x) * (1 + x)), x)

/** The length of a vector of two or three parts. Unlike `Math.hypot`, it overflows past 1e154. */
export const hypot = (x: number, y: number, z = 0): number => Math.sqrt(x * x + y * y + z * z)

export function exp(x: number): number {
  io[0] = x
  exponential()
  return io[0]
}

export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return Math.log(x)
  let doublings = 0
  let near = x
  for (; near > Math.SQRT2; near /= 2) doublings++
  for (; near < Math.SQRT1_2; near *= 2) doublings--
  const ratio = (near - 1) / (near + 1)
  let sum = 0
  for (let i = 0; i < LOGARITHM.length; i++) sum = sum * ratio * ratio + LOGARITHM[i]
  return doublings * LN2_HIGH + (2 * (ratio + ratio * ratio * ratio * sum) + doublings * LN2_LOW)
}

export function pow(base: number, power: number): number {
  if (!Number.isInteger(power)) return exp(power * log(base))
  let result = 1
  for (let left = Math.abs(power), factor = base; left > 0; left = Math.floor(left / 2), factor *= factor)
    if (left % 2 === 1) result *= factor
  return power < 0 ? 1 / result : result
}
