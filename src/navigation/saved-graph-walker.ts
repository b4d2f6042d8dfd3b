import { fields, isAmount, isIndex, isVector } from '../formats/fields.js'
import { is, type Shaped } from '../formats/shape.js'
import { savedSearch } from './graph/saved-search.js'
import { savedSally } from './sally.js'
import { isStatus } from './saved-agents.js'

export const SPOT = fields({ at: isVector, from: isIndex, to: isIndex, passed: isIndex })

/** What holds on any graph. */
export const GOAL = fields({
  position: isVector,
  velocity: isVector,
  goal: is.where<number | 'node' | 'edge' | null>(
    'a node\'s id, "node", "edge" or null',
    (goal) => goal === null || goal === 'node' || goal === 'edge' || Number.isInteger(goal),
  ),
  place: isVector,
})

/** What holds only on the graph that it was saved on. */
export const WAY = fields({
  status: isStatus,
  fault: is.optional(is.string),
  goalNode: isIndex,
  beyond: isIndex,
  aim: isVector,
  cursor: is.count,
  complete: is.boolean,
  gone: isAmount,
})

export const savedGraphWalker = is.object({
  ...GOAL.shapes,
  ...WAY.shapes,
  /** The fingerprint of the graph. On another, it finds its way again from where it stands. */
  graph: is.count,
  spot: SPOT.shape,
  path: is.list(is.count),
  /** Whether no door has changed since the path was made. */
  sure: is.boolean,
  wantsPlan: is.boolean,
  search: is.optional(savedSearch),
  sally: is.optional(savedSally),
})

export type SavedGraphWalker = Shaped<typeof savedGraphWalker>

/** Whether all its indices are those of a graph with so many nodes. */
export function fitsIn(count: number, { spot, path, goalNode, beyond, wantsPlan }: SavedGraphWalker): boolean {
  if (wantsPlan && (goalNode < 0 || spot.to < 0)) return false
  return [spot.from, spot.to, spot.passed, goalNode, beyond, ...path].every((node) => node < count)
}
