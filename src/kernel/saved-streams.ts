import { seedRandom } from '../math/random.js'
import { isWithinScope } from './scopes.js'
import type { Streams } from './streams.js'

/** The state of each stream in a scope that has been drawn from. */
export function saveStreams(streams: Streams, scope: string): Record<string, number[]> {
  const names = [...streams.byName.keys()].filter((name) => isWithinScope(name, scope)).toSorted()
  const drawn = names.filter((name) => streams.open(name).state[3] !== seedRandom(streams.seed, name)[3])
  return Object.fromEntries(drawn.map((name) => [name, [...streams.open(name).state]]))
}

/** A stream that is not listed had not been drawn from. */
export function restoreStreams(streams: Streams, scope: string, saved: Record<string, number[]>): void {
  for (const [name, { state }] of streams.byName)
    if (isWithinScope(name, scope)) state.set(seedRandom(streams.seed, name))
  for (const [name, words] of Object.entries(saved)) streams.open(name).state.set(words)
}
