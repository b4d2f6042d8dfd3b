import { useState, type ReactElement } from 'react'
import { useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import { LightObject } from '../src/lighting/light-node.js'
import { LightConfiguration, type LightSettings } from '../src/lighting/light-settings.js'

export interface LightProps extends NodeProps, LightSettings {
  /** An Object3D whose `position`, `color`, `intensity`, `range` and the rest can be set in a tick. */
  ref?: NodeRef<LightObject>
}

/** Lights every lit material in the scene. Thousands can come, go and change without a shader being compiled. */
export function Light(props: LightProps): ReactElement {
  const [configuration] = useState(() => new LightConfiguration())
  const light = useNode(LightObject, props, (node, { log }) =>
    configuration.apply(node, props, (fault) => log.once('error', `${node.label} has ${fault}`)),
  )
  return (
    <primitive object={light} ref={props.ref} visible={props.visible ?? true}>
      {props.children}
    </primitive>
  )
}
