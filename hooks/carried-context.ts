import { createContext } from 'react'
import type { BodyProps } from '../src/contracts/bodies.js'

/** Inside something that moves its children, what makes their bodies follow it and not fall off. */
export const CarriedContext = createContext<((props: BodyProps) => BodyProps) | null>(null)
