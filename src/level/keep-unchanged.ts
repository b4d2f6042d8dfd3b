import type { LevelNode } from './tree.js'

const isPlain = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || (value instanceof Object && Object.getPrototypeOf(value) === Object.prototype)

/** `after`, made of the parts of `before` wherever they are equal. */
function reuse(before: unknown, after: unknown): unknown {
  if (!isPlain(before) || !isPlain(after) || Array.isArray(before) !== Array.isArray(after)) return after
  const fields = Object.entries(after).map(([name, value]) => [name, reuse(before[name], value)] as const)
  if (fields.length === Object.keys(before).length && fields.every(([name, value]) => value === before[name]))
    return before
  return Array.isArray(after) ? fields.map(([, value]) => value) : Object.fromEntries(fields)
}

/**
 * A new reading of a level, in which each value that was not edited is the very one from the old reading. Components
 * compare some props by identity, and would take an equal copy for an edit.
 */
export function keepUnchanged(before: readonly LevelNode[], after: readonly LevelNode[]): LevelNode[] {
  const known = new Map(before.map((node) => [node.id, node]))
  return after.map((node) => {
    const old = known.get(node.id)
    if (!old) return node
    const props = reuse(old.props, node.props) as LevelNode['props']
    return { ...node, props, children: keepUnchanged(old.children, node.children) }
  })
}
