/** A fountain of small additive dots. */
export const CAMERA = { position: [0, 2, 11], fov: 50, near: 0.1, far: 100 }
export const LIFE = 2
export const SPEED = [4, 8]
export const SPREAD = 0.5
export const GRAVITY = 5
export const SIZE = 0.05
export const COLOR = [1, 0.45, 0.15]
export const OPACITY = 0.3
export const STEP = 1 / 60
export const DOT = 32

/** Footlight's `glow` sprite as RGBA bytes, for the engines that need an image. */
export function dotTexels() {
  const across = (texel) => ((texel + 0.5) / DOT) * 2 - 1
  return Uint8Array.from({ length: DOT * DOT * 4 }, (_, i) => {
    const fall = Math.max(0, 1 - across((i >> 2) % DOT) ** 2 - across(Math.floor((i >> 2) / DOT)) ** 2)
    return i % 4 < 3 ? 255 : 255 * fall * fall
  })
}
