import { useLayoutEffect, type ReactElement, type ReactNode } from 'react'
import { GroundContext } from '../hooks/ground-context.js'
import { useEngine } from '../hooks/use-engine.js'
import { useGround, type GroundOptions } from '../hooks/use-ground.js'
import { useNode, type NodeRef } from '../hooks/use-node.js'
import { NavMeshObject, type NavMeshOptions } from '../src/navigation/mesh/navmesh-node.js'
import { SavedMeshes } from '../src/navigation/mesh/saved-meshes.js'

export interface NavMeshProps extends NavMeshOptions, GroundOptions {
  /** The name by which tests and `engine.actor` find it. */
  name?: string
  /** Has `state`, `closestPoint`, `findPath`, `randomPoint` and `toBytes`. */
  ref?: NodeRef<NavMeshObject>
  children?: ReactNode
}

/** Finds what can be walked on among the static actors inside it, for the `<NavAgent>` elements inside it. */
export function NavMesh(props: NavMeshProps): ReactElement {
  const engine = useEngine()
  const mesh = useNode(NavMeshObject, { name: props.name, static: true }, (node) => node.configure(props, engine))
  useGround(mesh.ground, props)
  engine.system(SavedMeshes)
  useLayoutEffect(() => mesh.rendered())
  return (
    <primitive object={mesh} ref={props.ref}>
      <GroundContext value={mesh.ground}>{props.children}</GroundContext>
    </primitive>
  )
}
