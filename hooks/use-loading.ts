import { useCallback, useContext, useSyncExternalStore } from 'react'
import { Assets, type LoadProgress } from '../src/assets/assets.js'
import { EngineContext } from './engine-context.js'
import { HudContext } from './hud-context.js'
import { missingEngine } from './use-engine.js'

/** What a loading screen shows until the first file is asked for. */
const STARTING: LoadProgress = { active: true, loaded: 0, total: 0, progress: 0 }

/** How far the files that are loading have come. The component renders again as that changes. */
export function useLoading(): LoadProgress {
  // A loading screen is on the page before its engine exists.
  const covering = useContext(HudContext) === 'loading'
  const assets = useContext(EngineContext)?.system(Assets)
  if (!assets && !covering) throw missingEngine()
  const subscribe = useCallback((changed: () => void) => assets?.progressed.add(changed) ?? (() => {}), [assets])
  const read = (): LoadProgress => (!assets || (covering && assets.progress.total === 0) ? STARTING : assets.progress)
  return useSyncExternalStore(subscribe, read, read)
}
