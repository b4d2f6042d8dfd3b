import type { Engine } from '../../kernel/engine.js'
import { Census } from '../../scene/census.js'
import { captureScope, restoreScope, type ScopeState } from '../../scene/saved-scope.js'

/** What a level remembers on its first visit. */
export const NOTHING: Readonly<ScopeState> = { state: {}, random: {}, actors: {} }

/** What has changed in a level since it mounted. */
export const memorize = (engine: Engine, scope: string): ScopeState =>
  captureScope(engine, scope, new Census(engine, scope))

/** Puts that back in a level that has just mounted. */
export function recall(engine: Engine, scope: string, memory: ScopeState): void {
  const census = new Census(engine, scope)
  // Most of a level is static and untouched, and so is already as it was.
  for (const [id, node] of census.nodes) if (node.static && !Object.hasOwn(memory.actors, id)) census.nodes.delete(id)
  restoreScope(engine, scope, memory, census)
}
