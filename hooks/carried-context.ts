import { createContext, type Context } from 'react'

/** True inside something that moves its children, whose bodies must follow it and not fall off. */
export const CarriedContext: Context<boolean> = createContext(false)
