import type { Engine } from '../kernel/engine.js'
import { scoped } from '../kernel/names.js'

/** The objects of a class that the scene's components hold as state or a memo, by identities that are the same in a new game. */
export function listHeld<T extends object>(engine: Engine, type: abstract new (...args: never[]) => T): Map<string, T> {
  const held = new Map<string, T>()
  const seen = new Set<T>()
  const counts = new Map<string, number>()
  engine.host.outline?.((thing, scope, keys) => {
    const value: unknown = Array.isArray(thing) ? thing[0] : thing
    if (!(value instanceof type) || seen.has(value)) return
    const stem = scoped(scope, `${keys}#`)
    const count = counts.get(stem) ?? 0
    counts.set(stem, count + 1)
    seen.add(value)
    held.set(stem + count, value)
  })
  return held
}

/** The members, with those in `order` first and in that order. */
export function inOrder<T>(members: readonly T[], order: readonly unknown[]): T[] {
  const all = new Set<unknown>(members)
  return [...new Set([...order.filter((item): item is T => all.has(item)), ...members])]
}
