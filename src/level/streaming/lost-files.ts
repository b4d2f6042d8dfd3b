import type { Asset } from '../../assets/asset.js'
import { Assets } from '../../assets/assets.js'
import type { FileType } from '../../contracts/descriptions.js'
import type { Engine } from '../../kernel/engine.js'
import { isAtOrWithinScope } from '../../kernel/scopes.js'

/** The files that could not be loaded during one stay of a level: those that it names, and the models and maps of its actors. */
export class LostFiles {
  /** Whether one of them may have held a floor. That is not known of an inner level, or of what a game's component asks for. */
  mayBeFloor = false
  private readonly errors = new Map<Asset<unknown>, Error>()
  private readonly assets: Assets
  private readonly unlisten: () => void

  constructor(engine: Engine, scope: string, named: ReadonlyMap<string, FileType>, onLost: () => void) {
    this.assets = engine.system(Assets)
    this.unlisten = this.assets.failed.add(({ asset, noun, user }) => {
      const type = named.get(asset.url)
      if (this.errors.has(asset) || !(type || isAtOrWithinScope(user, scope))) return
      const cause = asset.error!
      this.errors.set(asset, new Error(`Could not load the ${noun} "${asset.url}": ${cause.message}`, { cause }))
      this.mayBeFloor ||= noun === 'level' || (noun === 'model' && !type)
      onLost()
    })
  }

  /** One error for these files and the level's own `mistakes`, if there is any. */
  report(mistakes: Error | undefined): Error | undefined {
    const all = [...(mistakes ? [mistakes] : []), ...this.errors.values()]
    return all.length > 1 ? new AggregateError(all, all.map(({ message }) => message).join('\n')) : all[0]
  }

  /** The stay is over. Whoever next asks for one of these files fetches it again. */
  forget(): void {
    this.unlisten()
    for (const asset of this.errors.keys()) this.assets.forget(asset)
  }
}
