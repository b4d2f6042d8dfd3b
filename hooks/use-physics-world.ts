import { useContext } from 'react'
import type { PhysicsWorld } from '../src/physics/physics-world.js'
import { BodiesContext } from './bodies-context.js'

/** `user` is the component or hook that asks, for the error. */
export function usePhysicsWorld(user: string): PhysicsWorld {
  const world = useContext(BodiesContext)
  if (!world)
    throw new Error(`${user} has no <Physics> above it. Wrap the scene in <Physics> from "footlight/physics".`)
  return world as PhysicsWorld
}
