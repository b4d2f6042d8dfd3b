import { createContext } from 'react'

/** The path of the level that a component is in, such as `far-hall`. It is empty outside all levels. */
export const ScopeContext = createContext('')
