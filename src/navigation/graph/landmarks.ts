import { countOneWay, flood, type Edges } from './edges.js'
import { NodeQueue } from './node-queue.js'

/** Distances kept for each node. A landmark takes one where every edge goes both ways, and else two. */
export const COLUMNS = 16

/**
 * For any column, a node's entry less the goal's is at most the length of the way between them. They are measured with
 * every door open, and closing one only lengthens ways, so the bounds hold whatever the doors do.
 */
export interface Landmarks {
  readonly table: Float64Array
  /** Whether the difference also bounds the way with its sign turned. */
  readonly twoWay: boolean
}

/** Dijkstra's search. The result is the queue's own array. */
function distancesFrom(sources: Int32Array, { firstEdge, targets, lengths }: Edges, queue: NodeQueue): Float64Array {
  const distances = queue.keys.fill(Infinity)
  for (const source of sources) {
    distances[source] = 0
    queue.add(source)
  }
  while (queue.size > 0) {
    const node = queue.take()
    const here = distances[node]
    for (let edge = firstEdge[node], end = firstEdge[node + 1]; edge < end; edge++) {
      const next = targets[edge]
      const known = distances[next]
      if (here + lengths[edge] >= known) continue
      distances[next] = here + lengths[edge]
      if (known === Infinity) queue.add(next)
      else queue.lower(next)
    }
  }
  return distances
}

/** Puts each landmark as far as can be from the others. Islands share no way, so each has its own in every column. */
export function placeLandmarks(edges: Edges, reversed: Edges): Landmarks {
  const count = edges.firstEdge.length - 1
  const twoWay = countOneWay(edges, reversed) === 0
  const sets = twoWay ? [edges] : [edges, reversed]
  const islands = new Int32Array(count).fill(-1)
  const seeds: number[] = []
  for (let node = 0; node < count; node++) if (islands[node] < 0) flood(node, sets, islands, seeds.push(node) - 1)

  const table = new Float64Array(count * COLUMNS)
  const queue = new NodeQueue(count)
  const sources = Int32Array.from(seeds)
  const gaps = new Float64Array(count).fill(Infinity)
  // The first round only finds the rim.
  for (let column = -sets.length; column < COLUMNS;) {
    if (column === 0) gaps.fill(Infinity)
    for (const set of sets) {
      const distances = distancesFrom(sources, set, queue)
      const sign = set === edges ? -1 : 1
      for (let node = 0; node < count; node++) {
        if (column >= 0) table[node * COLUMNS + column] = sign * distances[node]
        if (distances[node] < gaps[node]) gaps[node] = distances[node]
      }
      column++
    }
    for (let node = 0; node < count; node++) {
      if (gaps[node] < Infinity && gaps[node] > gaps[sources[islands[node]]]) sources[islands[node]] = node
    }
  }
  return { table, twoWay }
}
