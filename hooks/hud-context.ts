import { createContext, useContext } from 'react'
import { EngineContext } from './engine-context.js'

/** Set where DOM may be rendered: in a `<Hud>`, or in a game's `loading` screen. */
export const HudContext = createContext<'hud' | 'loading' | null>(null)

/** r3f's own error for DOM in a scene speaks of a `Div` that the user never wrote. */
export function useInsideHud(part: string): void {
  const inGame = useContext(EngineContext) !== null
  if (useContext(HudContext) === null && inGame) {
    throw new Error(`<${part}> is DOM, and cannot stand in the scene itself. Wrap it in <Hud>.`)
  }
}
