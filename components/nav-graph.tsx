import type { ReactElement } from 'react'
import { GroundContext } from '../hooks/ground-context.js'
import { useEngine } from '../hooks/use-engine.js'
import { useGround, type GroundOptions } from '../hooks/use-ground.js'
import { useLifetime } from '../hooks/use-lifetime.js'
import { useNode, type NodeProps, type NodeRef } from '../hooks/use-node.js'
import { NavGraphObject, type NavGraphOptions } from '../src/navigation/graph-node.js'
import { SavedGraphs } from '../src/navigation/saved-graphs.js'

export interface NavGraphProps extends NodeProps, NavGraphOptions, GroundOptions {
  /** An Object3D with `graph`, `closeNode`, `openNode`, `closeEdge` and `openEdge`. */
  ref?: NodeRef<NavGraphObject>
}

/** Nodes and edges for the `<NavAgent>` elements inside it to walk on. */
export function NavGraph(props: NavGraphProps): ReactElement {
  const { src, graph, ref, visible = true, children } = props
  const engine = useEngine()
  const node = useNode(NavGraphObject, props, (each) => each.configure(props, engine))
  useLifetime(() => node.load(src, graph), [node, src, graph])
  useGround(node.ground, props)
  engine.system(SavedGraphs)
  return (
    <primitive object={node} ref={ref} visible={visible}>
      <GroundContext value={node.ground}>{children}</GroundContext>
    </primitive>
  )
}
