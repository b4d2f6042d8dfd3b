import type { Color } from 'three'

/** The brightest value that RGB9_E5 holds. */
const BRIGHTEST = 65_408
/** The exponent's bias and the mantissa's nine bits. */
const SHIFT = 24

const clamp = (value: number): number => (value > 0 ? Math.min(value, BRIGHTEST) : 0)

/** Packs an HDR colour as WebGL's RGB9_E5: three mantissas and one exponent, which the GPU can filter. */
export function packColor(red: number, green: number, blue: number): number {
  const most = clamp(Math.max(red, green, blue))
  if (most === 0) return 0
  const exponent = Math.max(0, Math.ceil(Math.log2(most / 511)) + SHIFT)
  const scale = 2 ** (SHIFT - exponent)
  const mantissa = (value: number): number => Math.min(511, Math.round(clamp(value) * scale))
  return (mantissa(red) | (mantissa(green) << 9) | (mantissa(blue) << 18) | (exponent << 27)) >>> 0
}

export function unpackColor(word: number, target: Color): Color {
  return target.setRGB(word & 511, (word >>> 9) & 511, (word >>> 18) & 511).multiplyScalar(2 ** ((word >>> 27) - SHIFT))
}
