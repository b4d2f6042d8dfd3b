import type { EventHandlers } from '@react-three/fiber'
import type { ReactElement } from 'react'
import { useBody } from '../hooks/use-body.js'
import { pointerHandlers, useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import { useReflection } from '../hooks/use-reflection.js'
import { ModelCode } from '../src/animation/model-code.js'
import type { AnimationProps } from '../src/contracts/animation.js'
import type { BodyProps } from '../src/contracts/bodies.js'
import { ActorObject } from '../src/render/actor.js'
import type { LookProps } from '../src/render/look.js'
import type { ReflectOptions } from '../src/render/reflection/settings.js'

export interface ActorProps extends NodeProps, LookProps, AnimationProps, BodyProps, EventHandlers {
  /** Promises that only props and parents move it, which makes it nearly free. Default false. */
  static?: boolean
  /** Whether it may share a draw call. Turn it off for a shader that needs its own `modelMatrix`. Default true. */
  batch?: boolean
  /** Reflects its surroundings: true, an intensity, or `{ size, intensity, update }`. Default false. */
  reflect?: boolean | number | ReflectOptions
  ref?: NodeRef<ActorObject>
}

/** A thing in the scene: a model, a shape or a geometry. Actors that look alike share a draw call. */
export function Actor(props: ActorProps): ReactElement {
  const { ref, visible = true, batch = true, children } = props
  const setBody = useBody(props)
  const actor = useNode(ActorObject, props, (node, engine) => {
    node.setBatching(batch)
    node.setLook(props, engine)
    node.animators = engine.system(ModelCode)
    // Its playback is made when first needed, and the actor frees it.
    if (props.animation || props.clips || node.playback) node.ownPlayback().configure(props)
    setBody(node, engine)
  })
  useReflection(actor, props.reflect)
  return (
    <primitive object={actor} ref={ref} visible={visible} {...pointerHandlers(props, actor)}>
      {children}
    </primitive>
  )
}
