import type { EventHandlers } from '@react-three/fiber'
import type { ReactElement } from 'react'
import { useBody } from '../hooks/use-body.js'
import { pointerHandlers, useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import type { BodyProps } from '../src/contracts/bodies.js'
import { ActorsObject } from '../src/render/actors.js'
import type { LookProps } from '../src/render/look.js'
import type { CopyTransform } from '../src/render/pose-table.js'

export interface ActorsProps extends NodeProps, LookProps, BodyProps, EventHandlers {
  /** One for each copy: `{ position, rotation, scale, color }`, a Matrix4, or a position. A copy is moved when its values change. */
  transforms: readonly CopyTransform[]
  /** Promises that only props and parents move the group as a whole. Default false. */
  static?: boolean
  ref?: NodeRef<ActorsObject>
}

/** Many copies of one look, for counts at which an element each is too dear. Pointer events carry `instanceId`. */
export function Actors(props: ActorsProps): ReactElement {
  const { ref, visible = true, transforms, children } = props
  const setBody = useBody(props)
  const actors = useNode(ActorsObject, props, (node, engine) => {
    node.setTransforms(transforms, engine)
    node.setLook(props, engine)
    setBody(node, engine)
  })
  return (
    <primitive object={actors} ref={ref} visible={visible} {...pointerHandlers(props, actors)}>
      {children}
    </primitive>
  )
}
