import type { ScopeState } from '../../contracts/saved.js'
import { fromJson, toJson } from '../../formats/json-data.js'
import type { Engine } from '../../kernel/engine.js'
import { entriesWithin } from '../../kernel/scopes.js'
import { Census } from '../../scene/census.js'
import { captureScope, restoreScope } from '../../scene/saved-scope.js'

/** A world keeps one for every level that has been visited. As text its actors take a quarter of the room, and the garbage collector no time. */
export type Memory = Omit<ScopeState, 'actors'> & { readonly actors: string }

export const toMemory = (state: ScopeState): Memory => ({ ...state, actors: toJson(state.actors) })

export const fromMemory = (memory: Memory): ScopeState => ({
  ...memory,
  actors: fromJson(memory.actors) as ScopeState['actors'],
})

/** One level's share of the state of a whole game. */
export function shareOf({ state, random, actors }: ScopeState, scope: string): ScopeState {
  const within = <T>(table: Record<string, T>): Record<string, T> => Object.fromEntries(entriesWithin(table, scope))
  return { state: within(state), random: within(random), actors: within(actors) }
}

/** What has changed in a level since it mounted. */
export const memorize = (engine: Engine, scope: string): Memory =>
  toMemory(captureScope(engine, scope, new Census(engine, scope)))

/** Puts that back in a level that has just mounted. */
export function recall(engine: Engine, scope: string, kept: Memory): void {
  const memory = fromMemory(kept)
  const census = new Census(engine, scope)
  // Most of a level is static and untouched, and so is already as it was.
  for (const [id, node] of census.nodes) if (node.static && !Object.hasOwn(memory.actors, id)) census.nodes.delete(id)
  restoreScope(engine, scope, memory, census)
}
