import { useContext, useInsertionEffect, useState } from 'react'
import type { NameOrObject } from '../src/contracts/rays.js'
import { ThirdPersonWalker, type ThirdPersonOptions } from '../src/controls/walker.js'
import { BodiesContext } from './bodies-context.js'
import { ScopeContext } from './scope-context.js'
import { useEngine } from './use-engine.js'
import { useLifetime } from './use-lifetime.js'
import { useTask } from './use-task.js'

/** Lets the player walk an actor, given by name or ref, relative to the camera. The actor's origin is its feet. */
export function useThirdPersonControls(
  actor: NameOrObject | null,
  options: ThirdPersonOptions = {},
): ThirdPersonWalker {
  const engine = useEngine()
  const bodies = useContext(BodiesContext)
  const scope = useContext(ScopeContext)
  const [walker] = useState(() => new ThirdPersonWalker(engine, scope))
  useInsertionEffect(() => walker.configure(actor, options, bodies))
  useLifetime(() => walker.lead(), [walker])
  useTask(walker.task)
  return walker
}
