import { useContext } from 'react'
import type { BodyProps } from '../src/contracts/bodies.js'
import type { Engine } from '../src/kernel/engine.js'
import type { DrawnNode } from '../src/render/drawn-node.js'
import { BodiesContext } from './bodies-context.js'
import { CarriedContext } from './carried-context.js'

/** Returns what gives an actor the body that its props ask for, to call as it is configured. The actor releases it when it unmounts. */
export function useBody(props: BodyProps): (node: DrawnNode, engine: Engine) => void {
  const bodies = useContext(BodiesContext)
  const carried = useContext(CarriedContext)
  return (node, { log }) => {
    if (props.body && bodies) return (node.rig ??= bodies.createRig(node)).configure(carried?.(props) ?? props)
    node.rig?.release()
    node.rig = null
    if (!props.body) return
    log.once(
      'error',
      `${node.label} has a body but no <Physics> above it. Wrap the scene in <Physics> from "footlight/physics".`,
    )
  }
}
