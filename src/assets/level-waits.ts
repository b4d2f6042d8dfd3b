import type { Engine } from '../kernel/engine.js'
import { Loading } from '../kernel/loading.js'
import { Lease } from '../memory/shared.js'
import type { Asset } from './asset.js'
import { Assets } from './assets.js'

/** The files that each level waits for. It must be made before a level's content asks for any. */
export class LevelWaits {
  private readonly awaited = new Map<string, Loading>()
  private readonly assets: Assets

  constructor(engine: Engine) {
    this.assets = engine.system(Assets)
    this.assets.waits = this
  }

  /** Has the level at `scope` wait until a file has settled, or the result is released. */
  add<T>(lease: Lease<Asset<T>>, noun: string, scope: string): Lease<Asset<T>> {
    const asset = lease.value
    const loading = this.awaited.get(scope) ?? new Loading()
    this.awaited.set(scope, loading)
    const held = loading.hold()
    const arrived = (): void => {
      held()
      if (!loading.pending && this.awaited.get(scope) === loading) this.awaited.delete(scope)
    }
    const unlisten = asset.onSettled(() => {
      if (asset.error) this.assets.failed.emit({ asset, noun, user: scope })
      arrived()
    })
    return new Lease(asset, () => {
      unlisten()
      arrived()
      lease.release()
    })
  }

  /** Resolves when every file that the level at `scope` has asked for has arrived or failed. */
  async loadedFor(scope: string): Promise<void> {
    for (let loading; (loading = this.awaited.get(scope));) await loading.idle()
  }
}
