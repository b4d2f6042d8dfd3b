import { Physics as RapierPhysics, useRapier } from '@react-three/rapier'
import { useInsertionEffect, useLayoutEffect, useState, type ReactElement, type ReactNode } from 'react'
import { Vector3 } from 'three'
import { BodiesContext } from '../hooks/bodies-context.js'
import { createBackend } from '../hooks/rapier-backend.js'
import { exposeTree } from '../hooks/react-outline.js'
import { useEngine } from '../hooks/use-engine.js'
import { useLifetime } from '../hooks/use-lifetime.js'
import { useTask } from '../hooks/use-task.js'
import { Bodies } from '../src/contracts/bodies.js'
import { describe } from '../src/formats/describe.js'
import { Priority } from '../src/kernel/task.js'
import { isPoint, readPoint, type Point } from '../src/math/point.js'
import { Arrival } from '../src/physics/arrival.js'
import { DebugView } from '../src/physics/debug-view.js'
import { PhysicsWorld } from '../src/physics/physics-world.js'
import { blendPlainBodies } from '../src/physics/plain-motion.js'
import { SavedPhysics } from '../src/physics/saved-physics.js'
import { PhysicsWorlds } from '../src/physics/worlds.js'

export interface PhysicsProps {
  /** In metres per second squared. Default `[0, -9.81, 0]`. */
  gravity?: Point
  /** Steps of the simulation in each tick, from 1 to 32. More make tall stacks and chains stiffer. Default 1. */
  substeps?: number
  /** Draws every collider and joint as lines. Default false. */
  debug?: boolean
  children?: ReactNode
}

const EARTH: Point = [0, -9.81, 0]

function Debug({ world }: { world: PhysicsWorld }): ReactElement {
  const [view] = useState(() => new DebugView(world))
  useLifetime(() => () => view.free(), [view])
  useTask({ name: 'physics debug view', preRender: () => view.refresh() })
  return <primitive object={view} />
}

function Simulation({ substeps = 1, debug, children }: PhysicsProps): ReactElement {
  const engine = useEngine()
  const context = useRapier()
  const [world] = useState(() => new PhysicsWorld(engine, createBackend(context)))
  useInsertionEffect(() => world.setSubsteps(substeps))
  useLifetime(() => blendPlainBodies(world.space), [world])
  useLifetime(() => engine.system(SavedPhysics).join(world), [engine, world])
  useLifetime(() => {
    engine.system(PhysicsWorlds).add(world)
    return () => engine.system(PhysicsWorlds).delete(world)
  }, [engine, world])
  useLifetime(() => engine.systems.provide(Bodies, world), [engine, world])
  useLifetime(() => () => world.space.close(), [world])
  useTask({ name: 'physics', priority: Priority.physics, tick: (step) => world.tick(step) })
  return (
    <BodiesContext value={world}>
      {children}
      {debug && <Debug world={world} />}
    </BodiesContext>
  )
}

/** Gives the actors, the player and the plain `<RigidBody>` elements inside it one world, stepped once per tick. */
export function Physics({ gravity = EARTH, ...rest }: PhysicsProps): ReactElement {
  const engine = useEngine()
  exposeTree(engine)
  const arrival = engine.system(Arrival)
  useLayoutEffect(() => arrival.dispose(), [arrival])
  const valid = isPoint(gravity)
  if (!valid) engine.log.once('error', `<Physics> has gravity ${describe(gravity)}. Give three finite numbers.`)
  return (
    <RapierPhysics
      paused
      interpolate={false}
      timeStep="vary"
      gravity={readPoint(valid ? gravity : EARTH, new Vector3()).toArray()}
    >
      <Simulation {...rest} />
    </RapierPhysics>
  )
}
