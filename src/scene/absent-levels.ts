import type { ScopeState } from '../contracts/saved.js'
import type { Engine } from '../kernel/engine.js'
import { isAtOrWithinScope, isWithinScope } from '../kernel/scopes.js'

type Actors = ScopeState['actors']

/** Restores those actors, and returns the identities of those that are not there. */
type PutBack = (actors: Actors) => string[]

/**
 * Keeps the saved state of the actors of each `<Level>` that has been left out, for later saves and for when it comes.
 * Its `useSaved` values and random streams wait by themselves.
 */
export class AbsentLevels {
  /** The scope round each such level, since its own name may be in the file that is missing. */
  private readonly failures: string[] = []
  /** The levels that have mounted, and are waiting for their files. */
  private readonly arrivals = new Set<{ scope: string }>()
  private readonly kept = new Map<string, Actors[string]>()
  /** It comes with the state, so that a game which never loads a save ships no code for it. */
  private putBack: PutBack | undefined

  constructor(engine: Engine) {
    engine.loop.beforeJump.add(() => this.kept.clear())
  }

  /** A level in that scope is left out, until the result is called. */
  fail(around: string): () => void {
    this.failures.push(around)
    return () => void this.failures.splice(this.failures.indexOf(around), 1)
  }

  /** A scope has been restored, and `unused` is the state that found no actor. */
  keep(scope: string, unused: Actors, putBack: PutBack): void {
    for (const id of this.kept.keys()) if (isWithinScope(id, scope)) this.kept.delete(id)
    for (const [id, state] of Object.entries(unused))
      if (this.failures.some((around) => isWithinScope(id, around))) this.kept.set(id, state)
    this.putBack = putBack
  }

  keptIn(scope: string): [string, Actors[string]][] {
    return [...this.kept].filter(([id]) => isWithinScope(id, scope))
  }

  /** A level has mounted, and its actors are as the file has them until the result is called. */
  expect(scope: string): () => void {
    const arrival = { scope }
    this.arrivals.add(arrival)
    return () => void this.arrivals.delete(arrival)
  }

  /** Whether an actor that is there has yet to get what was kept for it. */
  owes(id: string): boolean {
    return [...this.arrivals].some(({ scope }) => isAtOrWithinScope(id, scope))
  }

  /** A level is in the scene. It gets what was kept for it, and for its actors. */
  arrived(scope: string): void {
    const share = [...this.kept].filter(([id]) => isAtOrWithinScope(id, scope))
    if (share.length === 0) return
    // A level inside it may have failed in its turn.
    const missing = new Set(this.putBack?.(Object.fromEntries(share)))
    for (const [id] of share) if (!missing.has(id)) this.kept.delete(id)
  }
}
