import type { Engine } from '../src/kernel/engine.js'
import { useTracedEngine } from './use-origin.js'
import { withSaves } from './with-saves.js'

/** The engine of the `<Game>` or `<Engine>` above. */
export function useGameEngine(): Engine {
  return withSaves(useTracedEngine())
}
