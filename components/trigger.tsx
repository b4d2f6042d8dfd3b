import type { ReactElement } from 'react'
import { useLifetime } from '../hooks/use-lifetime.js'
import { useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import { usePhysicsWorld } from '../hooks/use-physics-world.js'
import { TriggerObject, type TriggerOptions } from '../src/physics/trigger.js'

export interface TriggerProps extends NodeProps, TriggerOptions {
  ref?: NodeRef<TriggerObject>
}

/** An unseen volume that reports who enters and leaves it, and blocks nothing. */
export function Trigger(props: TriggerProps): ReactElement {
  const { ref, visible = true, children } = props
  const world = usePhysicsWorld('<Trigger>')
  const trigger = useNode(TriggerObject, props, (node) => node.configure(props))
  useLifetime(() => trigger.join(world), [trigger, world])
  return (
    <primitive object={trigger} ref={ref} visible={visible}>
      {children}
    </primitive>
  )
}
