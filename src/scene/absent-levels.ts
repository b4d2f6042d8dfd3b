import type { ScopeState } from '../contracts/saved.js'
import type { Engine } from '../kernel/engine.js'
import { isAtOrWithinScope, isWithinScope } from '../kernel/scopes.js'

type Actors = ScopeState['actors']

/** Restores those actors, and returns the identities of those that are not there. */
type PutBack = (actors: Actors) => string[]

interface KeptStream {
  readonly words: number[]
  /** The innermost level round it that has come. Only a level inside that one has yet to get it. */
  around: string
}

/**
 * Keeps the saved state of the actors and random streams of each `<Level>` that has been left out, for later saves and
 * for when it comes. Its `useSaved` values wait by themselves.
 */
export class AbsentLevels {
  /** The scope round each such level, since its own name may be in the file that is missing. */
  private readonly failures: string[] = []
  /** The levels that have mounted. Each is waiting until its files are here. */
  private readonly mounts = new Set<{ scope: string; waiting: boolean }>()
  private readonly kept = new Map<string, Actors[string]>()
  /** A load sets streams last, which undoes what was drawn as the scene mounted. A level that comes late needs the same. */
  private readonly keptStreams = new Map<string, KeptStream>()
  /** It comes with the state, so that a game which never loads a save ships no code for it. */
  private putBack: PutBack | undefined

  constructor(private readonly engine: Engine) {
    engine.loop.beforeJump.add(() => {
      this.kept.clear()
      this.keptStreams.clear()
    })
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

  /** The same for its random streams. A name does not tell whose a stream is, so all that may be an absent level's are kept. */
  keepStreams(scope: string, saved: ScopeState['random']): void {
    for (const name of this.keptStreams.keys()) if (isWithinScope(name, scope)) this.keptStreams.delete(name)
    const levels = [...this.failures, ...[...this.mounts].map((mount) => mount.scope)]
    for (const [name, words] of Object.entries(saved)) {
      const [around] = levels.filter((level) => isWithinScope(name, level)).toSorted((a, b) => b.length - a.length)
      if (this.failures.includes(around)) this.keptStreams.set(name, { words: [...words], around })
    }
  }

  keptIn(scope: string): [string, Actors[string]][] {
    return [...this.kept].filter(([id]) => isWithinScope(id, scope))
  }

  /** The streams that levels have yet to get, though they are there and may have drawn from them. */
  owedStreamsIn(scope: string): ScopeState['random'] {
    const owed = [...this.mounts].flatMap((mount) => this.streamsOwedTo(mount.scope))
    return Object.fromEntries(
      owed.filter(([name]) => isWithinScope(name, scope)).map(([name, { words }]) => [name, [...words]]),
    )
  }

  /** A level has mounted, and is there until the result is called. Its actors are as the file has them until it has `arrived`. */
  expect(scope: string): () => void {
    const mount = { scope, waiting: true }
    this.mounts.add(mount)
    return () => {
      this.mounts.delete(mount)
      // One that goes before it has arrived leaves its streams as it found them.
      this.rewindStreams(scope)
    }
  }

  /** Whether an actor that is there has yet to get what was kept for it. */
  owes(id: string): boolean {
    return [...this.mounts].some(({ scope, waiting }) => waiting && isAtOrWithinScope(id, scope))
  }

  /** Whether a scope is in a level that has mounted, and has yet to get the state of its actors. */
  keepsFor(scope: string): boolean {
    if (this.kept.size === 0) return false
    for (const mount of this.mounts) {
      if (!mount.waiting || !isAtOrWithinScope(scope, mount.scope)) continue
      for (const id of this.kept.keys()) if (isWithinScope(id, mount.scope)) return true
    }
    return false
  }

  /** A level is in the scene. It gets what was kept for it, and for its actors. */
  arrived(scope: string): void {
    for (const mount of this.mounts) if (mount.scope === scope) mount.waiting = false
    this.restoreKept(scope)
    this.rewindStreams(scope)
    for (const [, stream] of this.streamsOwedTo(scope)) stream.around = scope
  }

  private streamsOwedTo(scope: string): [string, KeptStream][] {
    return [...this.keptStreams].filter(
      ([name, { around }]) => isWithinScope(name, scope) && isWithinScope(scope, around),
    )
  }

  private rewindStreams(scope: string): void {
    for (const [name, { words }] of this.streamsOwedTo(scope)) this.engine.streams.open(name).state.set(words)
  }

  private restoreKept(scope: string): void {
    const share = [...this.kept].filter(([id]) => isAtOrWithinScope(id, scope))
    if (share.length === 0) return
    // A level inside it may have failed in its turn.
    const missing = new Set(this.putBack?.(Object.fromEntries(share)))
    for (const [id] of share) if (!missing.has(id)) this.kept.delete(id)
  }
}
