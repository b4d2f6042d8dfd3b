import type { ReactElement } from 'react'
import { useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import { CloudsObject, type CloudSettings } from '../src/effects/sky/clouds-node.js'

export interface CloudsProps extends Pick<NodeProps, 'name' | 'tags' | 'visible'>, CloudSettings {
  /** An Object3D whose `cover`, `wind` and the rest can be set in a tick. */
  ref?: NodeRef<CloudsObject>
}

/** A layer of cloud over any sky. It drifts with the wind, and is lit by the `<Skybox>`'s sun. */
export function Clouds(props: CloudsProps): ReactElement {
  const clouds = useNode(CloudsObject, props, (node, { log }) => node.configure(props, log))
  return <primitive object={clouds} ref={props.ref} visible={props.visible ?? true} />
}
