import { useContext, useInsertionEffect } from 'react'
import type { BodyProps } from '../src/contracts/bodies.js'
import type { DrawnNode } from '../src/render/drawn-node.js'
import { BodiesContext } from './bodies-context.js'
import { CarriedContext } from './carried-context.js'
import { useEngine } from './use-engine.js'

/** Gives an actor the body that its props ask for. The actor releases it when it unmounts. */
export function useBody(node: DrawnNode, props: BodyProps): void {
  const { log } = useEngine()
  const bodies = useContext(BodiesContext)
  const carried = useContext(CarriedContext)
  useInsertionEffect(() => {
    if (props.body && bodies) return (node.rig ??= bodies.createRig(node)).configure(carried?.(props) ?? props)
    node.rig?.release()
    node.rig = null
    if (!props.body) return
    log.once(
      'error',
      `${node.label} has a body but no <Physics> above it. Wrap the scene in <Physics> from "footlight/physics".`,
    )
  })
}
