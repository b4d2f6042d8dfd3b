import type { Ground } from '../src/navigation/ground.js'
import { Navigation, NAVIGATION_PRIORITY } from '../src/navigation/navigation.js'
import { useEngine } from './use-engine.js'
import { useTask } from './use-task.js'

export interface GroundOptions {
  /** Draws the ground, the agents' paths and their sight cones. Default false. */
  debug?: boolean
}

/** Steps a ground and its agents once a tick. The caller also gives the ground to `GroundContext`. */
export function useGround(ground: Ground, _options: GroundOptions): void {
  const troop = useEngine().system(Navigation).troopOn(ground)
  useTask({ name: 'navigation', priority: NAVIGATION_PRIORITY, tick: (step) => troop.tick(step) })
}
