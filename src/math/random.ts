/** Returns the next number of a seeded stream, from 0 up to but not including 1. */
export type Random = () => number

/** Spreads a text over 32 bits: FNV-1a, then an avalanche so that near texts give far results. */
function hash(text: string, salt: number): number {
  let h = 0x811c9dc5 ^ Math.imul(salt + 1, 0x9e3779b9)
  for (let i = 0; i < text.length; i++) h = Math.imul(h ^ text.charCodeAt(i), 0x01000193)
  h = Math.imul(h ^ (h >>> 16), 0x85ebca6b)
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35)
  return h ^ (h >>> 16)
}

const WARM_UP_DRAWS = 12

/** The stream (sfc32) that goes on from four words of state, which it advances in place. */
export function resumeRandom(state: Int32Array): Random {
  return () => {
    const result = (state[0] + state[1] + state[3]++) | 0
    state[0] = state[1] ^ (state[1] >>> 9)
    state[1] = state[2] + (state[2] << 3)
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result
    return (result >>> 0) / 2 ** 32
  }
}

/** The state in which a stream begins. */
export function seedRandom(seed: number | string, name: string): Int32Array {
  const state = Int32Array.from([0, 1, 2, 3], (word) => hash(`${seed}\0${name}`, word))
  const next = resumeRandom(state)
  for (let i = 0; i < WARM_UP_DRAWS; i++) next()
  return state
}

/**
 * A stream of random numbers (sfc32) that depends only on its seed and name.
 * It uses integer arithmetic alone, so every machine gets the same numbers.
 */
export function createRandom(seed: number | string, name = ''): Random {
  return resumeRandom(seedRandom(seed, name))
}
