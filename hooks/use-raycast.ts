import { Picker } from '../src/picking/picker.js'
import { useEngine } from './use-engine.js'

/** Casts rays against what is drawn. Outside React, the same object is `engine.system(Picker)`. */
export function useRaycast(): Picker {
  return useEngine().system(Picker)
}
