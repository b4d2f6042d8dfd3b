import type { ReactElement } from 'react'
import { useFixture } from '../hooks/use-fixture.js'
import { useNode, type NodeProps } from '../hooks/use-node.js'
import { NavObstacleObject, type NavObstacleOptions } from '../src/navigation/mesh/obstacle-node.js'

export interface NavObstacleProps extends NodeProps, NavObstacleOptions {}

/** Cuts a hole in the `<NavMesh>` above it, wherever its parent goes, for as long as it is shown. */
export function NavObstacle(props: NavObstacleProps): ReactElement {
  const { visible = true, children } = props
  const obstacle = useNode(NavObstacleObject, props, (node, { log }) => node.configure(props, log))
  useFixture(obstacle)
  return (
    <primitive object={obstacle} visible={visible}>
      {children}
    </primitive>
  )
}
