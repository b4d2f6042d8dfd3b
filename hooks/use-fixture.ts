import { useContext } from 'react'
import type { FixtureNode } from '../src/navigation/mesh/fixture-node.js'
import { MeshGround } from '../src/navigation/mesh/mesh-ground.js'
import { GroundContext } from './ground-context.js'
import { useEngine } from './use-engine.js'
import { useLifetime } from './use-lifetime.js'

/** Puts an obstacle or a link on the `<NavMesh>` above it. */
export function useFixture(node: FixtureNode): void {
  const { log } = useEngine()
  const ground = useContext(GroundContext)
  useLifetime(() => {
    if (ground instanceof MeshGround) return ground.fixtures.add(node)
    log.once('error', `${node.label} has no <NavMesh> above it. Put it inside one.`)
    return () => {}
  }, [ground, log, node])
}
