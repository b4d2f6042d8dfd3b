import { useContext, useInsertionEffect, useState } from 'react'
import { LevelContext } from '../hooks/level-context.js'
import { ScopeContext } from '../hooks/scope-context.js'
import { useLifetime } from '../hooks/use-lifetime.js'
import { usePhysicsWorld } from '../hooks/use-physics-world.js'
import { JointLink, type JointOptions } from '../src/physics/joint.js'

export type JointProps = JointOptions

/** Holds a body to another, or to the world. It waits for its bodies, and lets go when either is removed. */
export function Joint(props: JointProps): null {
  const world = usePhysicsWorld('<Joint>')
  const scope = useContext(ScopeContext)
  const level = useContext(LevelContext)
  const [joint] = useState(() => new JointLink(world, scope, level))
  useInsertionEffect(() => joint.configure(props))
  useLifetime(() => joint.join(), [joint])
  return null
}
