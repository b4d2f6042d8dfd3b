import { createContext, type Context } from 'react'
import type { Bodies } from '../src/contracts/bodies.js'

/** Given by `<Physics>`. It carries only an interface, so that a game without physics ships none. */
export const BodiesContext: Context<Bodies | null> = createContext<Bodies | null>(null)
