import { test } from 'vitest'
import { runScript } from './lifecycles-checks.js'
import { scriptOf } from './lifecycles-moves.js'
import { seeds } from './seeds.js'

const SEEDS = seeds('1-2')

test.each(SEEDS)('a tree that React has changed at random is like a fresh one with the seed %i', (seed) =>
  runScript(scriptOf(seed), { strict: seed % 2 === 0 }),
)
