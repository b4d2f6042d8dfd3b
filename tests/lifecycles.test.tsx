import { test } from 'vitest'
import { runScript } from './lifecycles-checks.js'
import { scriptOf } from './lifecycles-moves.js'

/** `FOOTLIGHT_SEEDS=100-199` plays those instead. */
const [first, last = first] = (process.env.FOOTLIGHT_SEEDS ?? '1-2').split('-').map(Number)
const SEEDS = Array.from({ length: last - first + 1 }, (_, i) => first + i)

test.each(SEEDS)('a tree that React has changed at random is like a fresh one with the seed %i', (seed) =>
  runScript(scriptOf(seed), { strict: seed % 2 === 0 }),
)
