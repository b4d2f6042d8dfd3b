import type { ReactElement } from 'react'
import { useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import { LensFlareObject, type FlareSettings } from '../src/effects/flare/flare-node.js'

export interface LensFlareProps extends Pick<NodeProps, 'name' | 'tags' | 'visible' | 'position'>, FlareSettings {
  /** An Object3D with `suspend()` and `resume()`, whose `intensity` and the rest can be set in a tick. */
  ref?: NodeRef<LensFlareObject>
}

/** Glare, a streak and ghosts from the `<Light>` that it is in, or else from the sun. It fades as the source is hidden. */
export function LensFlare(props: LensFlareProps): ReactElement {
  const flare = useNode(LensFlareObject, props, (node, { log }) => node.configure(props, log))
  return <primitive object={flare} ref={props.ref} visible={props.visible ?? true} />
}
