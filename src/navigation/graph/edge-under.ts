import { Line3, Vector3 } from 'three'
import type { Edges } from './edges.js'
import type { Layout } from './layout.js'

/** Without a limit, one long edge in a dense graph would have every node tried. */
const MOST_TRIED = 200

const line = new Line3()
const point = new Vector3()

/** Finds an edge, open or closed, that passes within `within` metres of a place, and gives its nodes' indices in its direction. */
export function edgeUnder(layout: Layout, place: Readonly<Vector3>, within: number): [number, number] | undefined {
  const { positions, tree, reversed, longest } = layout
  let found: [number, number] | undefined
  let best = within
  let tried = 0

  function tryEdges(node: number, edges: Edges): void {
    for (let edge = edges.firstEdge[node]; edge < edges.firstEdge[node + 1]; edge++) {
      const other = edges.targets[edge]
      line.end.fromArray(positions, other * 3)
      const gap = line.closestPointToPoint(place, true, point).distanceTo(place)
      if (!(gap < best)) continue
      best = gap
      found = edges === reversed ? [other, node] : [node, other]
    }
  }

  /** The tree looks no further off than a node that is accepted. */
  function accepts(node: number): boolean {
    // An edge that passes the place has an end within half its length.
    const isTooFar = line.start.fromArray(positions, node * 3).distanceTo(place) > longest / 2 + within
    if (isTooFar || ++tried > MOST_TRIED) return true
    tryEdges(node, layout)
    tryEdges(node, reversed)
    return found !== undefined
  }

  tree.nearest(place.toArray(), 0, { accepts })
  return found
}
