import { useContext } from 'react'
import { DEVELOPMENT } from '../src/formats/development.js'
import type { Engine } from '../src/kernel/engine.js'
import { EngineContext } from './engine-context.js'

/** The engine of the `<Game>` or `<Engine>` above. */
export function useEngine(): Engine {
  const engine = useContext(EngineContext)
  if (engine) return engine
  throw missingEngine()
}

export function missingEngine(): Error {
  const detail = DEVELOPMENT
    ? ', or inside <Engine> in your own Canvas. The component that renders <Game> is outside it: move the hook into a child'
    : ''
  return new Error(`A Footlight component or hook has no engine above it. Put it inside <Game>${detail}.`)
}
