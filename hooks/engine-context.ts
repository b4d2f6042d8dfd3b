import { createContext, type Context } from 'react'
import type { Engine } from '../src/kernel/engine.js'

export const EngineContext: Context<Engine | null> = createContext<Engine | null>(null)
