import { createContext } from 'react'
import type { Object3D } from 'three'

/** The innermost level that a component is in. One that is no object of the scene has its points in that space. */
export const LevelContext = createContext<Object3D | null>(null)
