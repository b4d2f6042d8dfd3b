import type { ReactElement, ReactNode } from 'react'
import { useEngine } from '../hooks/use-engine.js'
import { useNode, type NodeRef } from '../hooks/use-node.js'
import { LightmapObject, type LightmapOptions } from '../src/lighting/lightmap/lightmap-node.js'
import { SavedLightmaps } from '../src/lighting/lightmap/saved-lightmaps.js'

export interface LightmapProps extends LightmapOptions {
  /** The name by which tests and `engine.actor` find it. */
  name?: string
  /** Has `state`, `bake()`, `cancel()` and `sample(point)`. */
  ref?: NodeRef<LightmapObject>
  children?: ReactNode
}

/** Bakes soft shadows and bounced light for the static actors and the lights inside it. */
export function Lightmap(props: LightmapProps): ReactElement {
  const engine = useEngine()
  const lightmap = useNode(LightmapObject, { name: props.name, static: true }, (node) => node.configure(props, engine))
  engine.system(SavedLightmaps)
  return (
    <primitive object={lightmap} ref={props.ref}>
      {props.children}
    </primitive>
  )
}
