import { Input } from '../src/input/input.js'
import { useEngine } from './use-engine.js'

/** The game's input, for rebinding keys and freeing the pointer. */
export function useInput(): Input {
  return useEngine().system(Input)
}
