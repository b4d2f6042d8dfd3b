/** A flame sways slowly and trembles fast. Rates are in changes a second. */
const SWAY_RATE = 3.1
const TREMBLE_RATE = 11.3
const SWAY_SHARE = 0.6

/** Smooth noise from -1 to 1. It depends only on its arguments, so it is the same at any frame rate and after a load. */
export function flickerAt(seconds: number, seed: number): number {
  return SWAY_SHARE * noise(seconds * SWAY_RATE, seed) + (1 - SWAY_SHARE) * noise(seconds * TREMBLE_RATE, ~seed)
}

function noise(time: number, seed: number): number {
  // The offset keeps all the flames from turning at the same moments.
  const shifted = time + (seed & 1023) / 1024
  const step = Math.floor(shifted)
  const t = shifted - step
  const from = hash(step, seed)
  return (from + (hash(step + 1, seed) - from) * t * t * (3 - 2 * t)) / 0x8000 - 1
}

/** Sixteen well-mixed bits. */
function hash(step: number, seed: number): number {
  let bits = Math.imul(step, 0x9e3779b1) ^ seed
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b)
  return Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35) >>> 16
}
