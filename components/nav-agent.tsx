import { useContext, type ReactElement } from 'react'
import type { EventHandlers } from '@react-three/fiber'
import { BodiesContext } from '../hooks/bodies-context.js'
import { CarriedContext } from '../hooks/carried-context.js'
import { GroundContext } from '../hooks/ground-context.js'
import { useEngine } from '../hooks/use-engine.js'
import { useLifetime } from '../hooks/use-lifetime.js'
import { pointerHandlers, useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import type { BodyProps } from '../src/contracts/bodies.js'
import type { NavAgentOptions } from '../src/navigation/agent-options.js'
import { NavAgentObject } from '../src/navigation/agent.js'
import { Navigation } from '../src/navigation/navigation.js'
import { Picker } from '../src/picking/picker.js'

export interface NavAgentProps extends NodeProps, NavAgentOptions, EventHandlers {
  /** An Object3D with `moveTo`, `interrupt`, `resume`, `speed`, `occupiedNode`, `state` and `velocity`. */
  ref?: NodeRef<NavAgentObject>
}

const nothing = (): void => {}

function carried({ body, onCollide }: BodyProps): BodyProps {
  return { onCollide, body: { kinematic: true, ...(typeof body === 'object' ? body : { shape: body }) } }
}

/** Moves its children over the `<NavGraph>` or `<NavMesh>` that it is in. */
export function NavAgent(props: NavAgentProps): ReactElement {
  const { ref, visible = true, body = true, children } = props
  const engine = useEngine()
  const ground = useContext(GroundContext)
  const bodies = useContext(BodiesContext)
  const agent = useNode(NavAgentObject, props, (node) => {
    // It provides the rays for sight.
    if (props.chase) engine.system(Picker)
    node.configure(props, engine)
  })
  useLifetime(() => {
    if (ground) return agent.join(engine.system(Navigation).troopOn(ground))
    agent.complain('has nothing to walk on. Put it inside a <NavGraph>, or a <NavMesh> from "footlight/navmesh".')
    return nothing
  }, [agent, engine, ground])
  useLifetime(() => {
    const pusher = body && ground ? bodies?.createPusher(agent) : undefined
    return () => pusher?.release()
  }, [agent, bodies, body, ground])
  return (
    <primitive object={agent} ref={ref} visible={visible} {...pointerHandlers(props, agent)}>
      <CarriedContext value={carried}>{children}</CarriedContext>
    </primitive>
  )
}
