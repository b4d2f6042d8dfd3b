import { acos, asin, atan, atan2, cos, exp, hypot, log, pow, sin, tan } from './portable.js'

/** Those of `Math`'s functions whose last bit differs between JavaScript engines, made to give the same in all. */
export const portableMath = { sin, cos, tan, asin, acos, atan, atan2, exp, log, pow, hypot } as const
