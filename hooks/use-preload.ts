import { Assets } from '../src/assets/assets.js'
import { MODEL } from '../src/assets/model-asset.js'
import { useEngine } from './use-engine.js'
import { useLifetime } from './use-lifetime.js'

/** Loads models and keeps them while the component is mounted, so that actors spawned later appear at once. */
export function usePreload(...models: string[]): void {
  const assets = useEngine().system(Assets)
  useLifetime(() => {
    const leases = models.map((url) => assets.acquire(MODEL, url))
    return () => leases.forEach((lease) => lease.release())
  }, [assets, models.join('\n')])
}
