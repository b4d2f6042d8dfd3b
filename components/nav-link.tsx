import type { ReactElement } from 'react'
import { useFixture } from '../hooks/use-fixture.js'
import { useNode } from '../hooks/use-node.js'
import { NavLinkObject, type NavLinkOptions } from '../src/navigation/mesh/link-node.js'

export interface NavLinkProps extends NavLinkOptions {
  /** The name that errors give it. */
  name?: string
}

/** Joins two places on the `<NavMesh>` above it that no floor joins: a jump, a drop or a ladder. */
export function NavLink(props: NavLinkProps): ReactElement {
  const link = useNode(NavLinkObject, { name: props.name }, (node, { log }) => node.configure(props, log))
  useFixture(link)
  return <primitive object={link} />
}
