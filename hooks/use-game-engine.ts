import type { Engine } from '../src/kernel/engine.js'
import { withSaves } from '../src/persistence/with-saves.js'
import { useTracedEngine } from './use-origin.js'

/** The engine of the `<Game>` or `<Engine>` above. */
export function useGameEngine(): Engine {
  return withSaves(useTracedEngine())
}
