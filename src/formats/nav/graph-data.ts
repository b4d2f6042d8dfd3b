/** A graph as plain arrays. A node's index is its place in `ids`, and an edge's is its place in `targets`. */
export interface GraphData {
  /** Whole numbers, ascending. */
  readonly ids: Float64Array
  /** x, y and z of each node. */
  readonly positions: Float64Array
  /** The edges of node `n` run from `firstEdge[n]` up to `firstEdge[n + 1]`. */
  readonly firstEdge: Int32Array
  /** The index of the node that each edge leads to. */
  readonly targets: Int32Array
}

export interface PlainNode {
  readonly id: number
  readonly position: readonly number[]
  readonly reachable: readonly number[]
}

export const MOST_NODES = 1_000_000
export const MOST_EDGES = 16_000_000
/** In metres. Squares of distances must stay finite. */
export const FARTHEST = 1e15

/** The index of a node, or -1. */
export function indexOfId(ids: Float64Array, id: number): number {
  const unbroken = id - ids[0]
  if (unbroken >= 0 && unbroken < ids.length && ids[unbroken | 0] === id) return unbroken | 0
  let low = 0
  let high = ids.length - 1
  while (low < high) {
    const middle = (low + high) >> 1
    if (ids[middle] < id) low = middle + 1
    else high = middle
  }
  return ids[low] === id ? low : -1
}

/** A sentence for an error message that offers the ids on either side of a missing one. */
export function nearIds(ids: Float64Array, id: number): string {
  if (ids.length === 0) return 'There are no nodes.'
  let [above, high] = [0, ids.length]
  while (above < high) {
    const middle = (above + high) >> 1
    if (ids[middle] < id) above = middle + 1
    else high = middle
  }
  const near = ids.subarray(Math.max(0, above - 1), above + 1)
  return `The nearest ${near.length > 1 ? 'ids are' : 'id is'} ${near.join(' and ')}.`
}

/** Takes nodes with distinct ids, in any order. An edge to a missing node throws. */
export function packNodes(nodes: readonly PlainNode[]): GraphData {
  const sorted = nodes.toSorted((a, b) => a.id - b.id)
  const ids = Float64Array.from(sorted.map(({ id }) => id + 0))
  const positions = new Float64Array(ids.length * 3)
  const firstEdge = new Int32Array(ids.length + 1)
  const targets = new Int32Array(sorted.reduce((sum, { reachable }) => sum + reachable.length, 0))
  let edge = 0
  sorted.forEach(({ id, position, reachable }, node) => {
    for (let axis = 0; axis < 3; axis++) positions[node * 3 + axis] = position[axis]
    for (const to of reachable) {
      const target = indexOfId(ids, to)
      if (target < 0) throw new Error(`node ${id} has an edge to node ${to}, which does not exist. ${nearIds(ids, to)}`)
      targets[edge++] = target
    }
    firstEdge[node + 1] = edge
  })
  return { ids, positions, firstEdge, targets }
}

export const unpackNodes = ({ ids, positions, firstEdge, targets }: GraphData): PlainNode[] =>
  Array.from(ids, (id, node) => {
    const reachable: number[] = []
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) reachable.push(ids[targets[edge]])
    return { id, position: [positions[node * 3], positions[node * 3 + 1], positions[node * 3 + 2]], reachable }
  })
