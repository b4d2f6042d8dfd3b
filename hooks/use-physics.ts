import type { Queries } from '../src/physics/queries.js'
import { usePhysicsWorld } from './use-physics-world.js'

/** Ray and shape casts against the bodies of the `<Physics>` above. */
export function usePhysics(): Queries {
  return usePhysicsWorld('usePhysics').queries
}
