import { Line3, Vector3 } from 'three'
import type { Layout } from './layout.js'

const line = new Line3()
const point = new Vector3()

/** Finds an edge, open or closed, that passes within `within` metres of a place, and gives its nodes' indices in its direction. */
export function edgeUnder(layout: Layout, place: Readonly<Vector3>, within: number): [number, number] | undefined {
  const { positions, tree, reversed, longest } = layout
  const edgeOf = (node: number): [number, number] | undefined => {
    let found: [number, number] | undefined
    let best = within
    line.start.fromArray(positions, node * 3)
    for (const edges of [layout, reversed]) {
      for (let edge = edges.firstEdge[node]; edge < edges.firstEdge[node + 1]; edge++) {
        const other = edges.targets[edge]
        line.end.fromArray(positions, other * 3)
        const gap = line.closestPointToPoint(place, true, point).distanceTo(place)
        if (!(gap < best)) continue
        best = gap
        found = edges === layout ? [node, other] : [other, node]
      }
    }
    return found
  }
  // Such an edge has an end within half its length, so the first node beyond that ends the search.
  const isTooFar = (node: number): boolean =>
    point.fromArray(positions, node * 3).distanceTo(place) > longest / 2 + within
  const node = tree.nearest(place.toArray(), 0, { accepts: (each) => isTooFar(each) || edgeOf(each) !== undefined })
  return node < 0 ? undefined : edgeOf(node)
}
