import type { ReactElement } from 'react'
import { useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import { EmitterObject, type EmitterOptions } from '../src/effects/particles/emitter.js'

export interface EmitterProps extends NodeProps, EmitterOptions {
  /** An Object3D with `burst(count)`, `removeParticles()`, `rate` and `count`. */
  ref?: NodeRef<EmitterObject>
}

/** Sends out particles along its local +Y. The GPU works out each one, and emitters that share a look share a draw call. */
export function Emitter(props: EmitterProps): ReactElement {
  const { ref, visible = true, children } = props
  const emitter = useNode(EmitterObject, props, (node, engine) => node.configure(props, engine))
  return (
    <primitive object={emitter} ref={ref} visible={visible}>
      {children}
    </primitive>
  )
}
