import { describe } from '../../formats/describe.js'
import { FARTHEST, MOST_EDGES, MOST_NODES, packNodes, type GraphData } from '../../formats/nav/graph-data.js'
import { isNear } from '../../formats/near-names.js'
import { isPoint, type Point } from '../../math/point.js'

export interface NavNode {
  /** Any whole number. */
  readonly id: number
  /** In metres. */
  readonly position: Point
  /** The ids of the nodes that it has an edge to. Edges go one way. None by default. */
  readonly reachable?: readonly number[]
}

const isList = (value: unknown): boolean => Array.isArray(value)

function checkNode(node: NavNode, place: number): void {
  if (typeof node !== 'object' || node === null) {
    throw new Error(`entry ${place} is ${describe(node)}. Give { id, position, reachable }.`)
  }
  const { id, position, reachable } = node
  if (!Number.isSafeInteger(id)) throw new Error(`entry ${place} has the id ${describe(id)}. Give a whole number.`)
  if (!isPoint(position)) {
    throw new Error(`node ${id} has the position ${describe(position)}. Give three finite numbers, as [x, y, z].`)
  }
  if (reachable === undefined) {
    const near = Object.keys(node).find((key) => isNear(key, 'reachable') && key.length > 4)
    if (near) throw new Error(`node ${id} has "${near}". Did you mean "reachable"?`)
  } else if (!isList(reachable) || reachable.findIndex((to) => !Number.isSafeInteger(to)) >= 0) {
    throw new Error(`node ${id} has ${describe(reachable)} as reachable. Give an array of ids, as whole numbers.`)
  }
}

/** Checks nodes that may come from untyped code, and copies them. */
export function readNodes(nodes: readonly NavNode[]): GraphData {
  if (!isList(nodes)) throw new Error(`it was given ${describe(nodes)}. Give an array of { id, position, reachable }.`)
  if (nodes.length > MOST_NODES) throw new Error(`there are over ${MOST_NODES} nodes. Split the graph up.`)
  const seen = new Set<number>()
  let edges = 0
  const plain = Array.from(nodes, (node, place) => {
    checkNode(node, place)
    const { id, position: at, reachable = [] } = node
    const position = 'x' in at ? [at.x, at.y, at.z] : [at[0], at[1], at[2]]
    if (position.some((value) => Math.abs(value) > FARTHEST)) {
      throw new Error(`node ${id} is at ${describe(position)}. Keep it within ${FARTHEST.toExponential()} m.`)
    }
    if (seen.has(id)) throw new Error(`two nodes have the id ${id}. Give each its own.`)
    seen.add(id)
    edges += reachable.length
    if (edges > MOST_EDGES) throw new Error(`there are over ${MOST_EDGES} edges. Split the graph up.`)
    return { id, position, reachable }
  })
  return packNodes(plain)
}
