import type { Ground } from '../src/navigation/ground.js'
import { Navigation, NAVIGATION_PRIORITY, type Troop } from '../src/navigation/navigation.js'
import { Troops } from '../src/navigation/troops.js'
import { useEngine } from './use-engine.js'
import { useLifetime } from './use-lifetime.js'
import { useTask } from './use-task.js'

export interface GroundOptions {
  /** Draws the ground, the agents' paths and their sight cones. Default false. */
  debug?: boolean
}

/** A game that never shows the view does not download it. */
function loadDebugView(troop: Troop): () => void {
  const { loading, log } = troop.engine
  let wanted = true
  let hide: (() => void) | undefined
  import('../src/navigation/debug-view.js')
    .then(({ showDebugView }) => (hide = wanted ? showDebugView(troop) : undefined))
    .catch((error: unknown) => log.error('The debug view of navigation could not be loaded', error))
    .finally(loading.hold())
  return () => {
    wanted = false
    hide?.()
  }
}

/** Steps a ground and its agents once a tick. The caller also gives the ground to `GroundContext`. */
export function useGround(ground: Ground, { debug = false }: GroundOptions): void {
  const troop = useEngine().system(Navigation).troopOn(ground)
  useTask({ name: 'navigation', priority: NAVIGATION_PRIORITY, tick: (step) => troop.tick(step) })
  useLifetime(() => {
    troop.engine.system(Troops).add(troop)
    return () => troop.engine.system(Troops).delete(troop)
  }, [troop])
  useLifetime(() => (debug ? loadDebugView(troop) : () => {}), [troop, debug])
}
