import { useContext } from 'react'
import { scoped } from '../src/kernel/names.js'
import type { Random } from '../src/math/random.js'
import { ScopeContext } from './scope-context.js'
import { useEngine } from './use-engine.js'

/** The seeded random stream of that name. Draw from it in ticks and handlers; React may repeat a render. */
export function useRandom(name: string): Random {
  return useEngine().random(scoped(useContext(ScopeContext), name))
}
