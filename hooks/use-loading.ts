import { useCallback, useSyncExternalStore } from 'react'
import { Assets, type LoadProgress } from '../src/assets/assets.js'
import { useEngine } from './use-engine.js'

/** How far the files that are loading have come. The component renders again as that changes. */
export function useLoading(): LoadProgress {
  const assets = useEngine().system(Assets)
  const subscribe = useCallback((changed: () => void) => assets.progressed.add(changed), [assets])
  return useSyncExternalStore(subscribe, () => assets.progress)
}
