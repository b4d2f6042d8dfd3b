import { fields, isAmount, isIndex } from '../../formats/fields.js'
import { is, type Shaped } from '../../formats/shape.js'

export const SEARCH = fields({ goal: is.count, end: isIndex, started: is.boolean, complete: is.boolean })

/** A search that has been paused. */
export const savedSearch = is.object({
  ...SEARCH.shapes,
  /** Whether no door has changed since it set out. */
  sure: is.boolean,
  startNodes: is.list(is.count),
  startCosts: is.list(isAmount),
  /** The nodes that it has met, each after its parent. */
  nodes: is.list(is.count),
  parents: is.list(isIndex),
  costs: is.list(isAmount),
  /** Those that it has yet to expand, in the order of the heap. */
  open: is.list(is.count),
})

export type SavedSearch = Shaped<typeof savedSearch>

/** Whether it is a tree on a graph with so many nodes. A loop of parents would never end. */
export function isSound(count: number, saved: SavedSearch): boolean {
  const { goal, end, startNodes, startCosts, nodes, parents, costs, open } = saved
  const met = new Set<number>()
  return (
    startCosts.length === startNodes.length &&
    costs.length === nodes.length &&
    [goal, end, ...startNodes, ...nodes].every((node) => node < count) &&
    nodes.every((node, i) => !met.has(node) && (parents[i] === -1 || met.has(parents[i])) && met.add(node)) &&
    open.every((node) => met.delete(node))
  )
}
