import { isRecord } from '../formats/shape.js'
import type { Save } from '../kernel/save.js'
import { entriesWithin } from '../kernel/scopes.js'

const TABLES = ['state', 'random', 'actors'] as const

type Tables = Record<(typeof TABLES)[number], Record<string, unknown>>

const hasTables = (value: unknown): value is Tables =>
  isRecord(value) && TABLES.every((table) => isRecord(value[table]))

/** What each of a world's levels that is away remembers, innermost first. The save has yet to be checked. */
function memoriesOf({ systems }: Save): [string, Tables][] {
  const levels = isRecord(systems) && isRecord(systems.levels) ? Object.entries(systems.levels) : []
  return levels
    .flatMap(([scope, level]): [string, Tables][] =>
      isRecord(level) && hasTables(level.memory) ? [[scope, level.memory]] : [],
    )
    .toSorted(([a], [b]) => b.length - a.length)
}

function take(table: Record<string, unknown>, scope: string): Record<string, unknown> {
  const share = entriesWithin(table, scope)
  for (const [key] of share) delete table[key]
  return Object.fromEntries(share)
}

/** Puts what levels remember among the rest of a save, so that a migration need not know where the player was. */
export function spreadMemories(save: Save): void {
  if (!hasTables(save)) return
  for (const [scope, memory] of memoriesOf(save).toReversed()) {
    for (const table of TABLES) {
      // A level that was partly mounted comes back as it remembers itself.
      take(save[table], scope)
      Object.assign(save[table], take(memory[table], scope))
    }
  }
}

/** Gives each level its share back. */
export function gatherMemories(save: Save): void {
  if (!hasTables(save)) return
  for (const [scope, memory] of memoriesOf(save))
    for (const table of TABLES) Object.assign(memory[table], take(save[table], scope))
}
