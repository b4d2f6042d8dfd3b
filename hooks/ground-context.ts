import { createContext, type Context } from 'react'
import type { Ground } from '../src/navigation/ground.js'

/** Given by `<NavGraph>` and `<NavMesh>`. It carries only an interface, so that a game with graphs ships no Recast. */
export const GroundContext: Context<Ground | null> = createContext<Ground | null>(null)
