import type { EventHandlers } from '@react-three/fiber'
import type { ReactElement, Ref } from 'react'
import { useEngine } from '../hooks/use-engine.js'
import { pointerHandlers, useNode, type NodeProps } from '../hooks/use-node.js'
import { ActorObject } from '../src/render/actor.js'
import type { LookProps } from '../src/render/look.js'

export interface ActorProps extends NodeProps, LookProps, EventHandlers {
  /** Promises that only props and parents move it, which makes it nearly free. Default false. */
  static?: boolean
  /** Whether it may share a draw call. Turn it off for a shader that needs its own `modelMatrix`. Default true. */
  batch?: boolean
  ref?: Ref<ActorObject>
}

/** A thing in the scene: a model, a shape or a geometry. Actors that look alike share a draw call. */
export function Actor(props: ActorProps): ReactElement {
  const { ref, visible = true, batch = true, children } = props
  const engine = useEngine()
  const actor = useNode(ActorObject, props, (node) => {
    node.setBatching(batch)
    node.setLook(props, engine)
  })
  return (
    <primitive object={actor} ref={ref} visible={visible} {...pointerHandlers(props)}>
      {children}
    </primitive>
  )
}
