import { is, type Identities, type SavedPart, type ScopeState, type Shape } from '../../contracts/saved.js'
import type { Engine } from '../../kernel/engine.js'
import { scopeShape } from '../../scene/saved-scope.js'
import { fromMemory, shareOf, toMemory } from './memory.js'
import type { Mode, StreamedLevel } from './streamed-level.js'

interface SavedLevel {
  /** One that was on its way in is not loaded: it arrives after the load, as it did after the save. */
  loaded?: boolean
  near?: boolean
  mode?: Mode
  memory?: ScopeState
}

type SavedWorlds = Record<string, SavedLevel>

/** Keeps in a save which levels are loaded, and what the others remember. */
export class SavedLevels implements SavedPart<SavedWorlds> {
  readonly key = 'levels'
  readonly shape: Shape<SavedWorlds>
  /** Set for the length of a load, since a world may itself come with the save. */
  private loading: SavedWorlds | undefined
  private unfinished = false
  /** What the latest load had for levels that are not known, because their world's own file had failed. */
  private readonly unclaimed = new Map<string, SavedLevel>()

  constructor(
    private readonly engine: Engine,
    private readonly levels: ReadonlyMap<string, StreamedLevel>,
    private readonly lacksWorld: () => boolean,
  ) {
    this.shape = is.record(
      is.object({
        loaded: is.optional(is.boolean),
        near: is.optional(is.boolean),
        mode: is.optional(is.oneOf<Mode>('distance', 'load', 'unload')),
        memory: is.optional(scopeShape(engine)),
      }),
    )
  }

  save(): SavedWorlds {
    const entries = [...this.levels].map(([name, { state, near, mode, memory }]): [string, SavedLevel] => [
      name,
      {
        ...(state === 'loaded' && { loaded: true }),
        ...(near && { near }),
        ...(mode !== 'distance' && { mode }),
        ...(memory && { memory: fromMemory(memory) }),
      },
    ])
    return Object.fromEntries([...this.unclaimed, ...entries].filter(([, saved]) => Object.keys(saved).length > 0))
  }

  prepare(state: SavedWorlds = {}): void {
    this.loading = state
    this.engine.host.commit(() => this.apply(this.levels.values()))
  }

  /** A level that failed to come with the save remembers its share of that, so that a retry loses no progress. */
  restore(state: SavedWorlds = {}, _ids?: Identities, game?: ScopeState): void {
    this.forgetUnclaimed()
    for (const [name, { loaded, mode, memory }] of Object.entries(state)) {
      const level = this.levels.get(name)
      if (level ? level.state === 'loaded' || !loaded : !this.lacksWorld()) continue
      const kept = loaded && game ? shareOf(game, name) : memory
      if (level) level.memory = kept && toMemory(kept)
      else this.unclaimed.set(name, { ...(mode && { mode }), ...(kept && { memory: kept }) })
    }
    this.loading = undefined
    this.unfinished = true
  }

  forgetUnclaimed(): void {
    this.unclaimed.clear()
  }

  /** Whether a load has ended since this was last asked. What was on its way at the save then has to set off again. */
  takeUnfinished(): boolean {
    const { unfinished } = this
    this.unfinished = false
    return unfinished
  }

  /** Makes levels as the save that is being loaded has them, or gives them what an earlier one could not. */
  apply(levels: Iterable<StreamedLevel>): void {
    const { loading } = this
    for (const level of levels) {
      if (!loading) {
        this.claim(level)
        continue
      }
      const saved = Object.hasOwn(loading, level.scope) ? loading[level.scope] : {}
      level.near = saved.near ?? false
      level.mode = saved.mode ?? 'distance'
      level.memory = saved.memory && toMemory(saved.memory)
      level.restore(saved.loaded ?? false)
    }
  }

  private claim(level: StreamedLevel): void {
    const saved = this.unclaimed.get(level.scope)
    if (!saved) return
    this.unclaimed.delete(level.scope)
    level.mode = saved.mode ?? 'distance'
    level.memory = saved.memory && toMemory(saved.memory)
    level.review()
  }
}
