import type { GraphData } from '../../formats/nav/graph-data.js'
import { measureEdges, reverseEdges, type Edges } from './edges.js'
import { placeLandmarks, type Landmarks } from './landmarks.js'
import { PointTree } from './point-tree.js'

/** What never changes in a graph, so that graphs with doors of their own can share it. */
export interface Layout extends GraphData, Edges {
  readonly reversed: Edges
  readonly landmarks: Landmarks
  readonly tree: PointTree
  /** The length of the longest edge. */
  readonly longest: number
}

export function createLayout(data: GraphData): Layout {
  const edges = measureEdges(data)
  const reversed = reverseEdges(edges)
  return {
    ...data,
    ...edges,
    reversed,
    landmarks: placeLandmarks(edges, reversed),
    tree: new PointTree(data.positions),
    longest: edges.lengths.reduce((most, length) => Math.max(most, length), 0),
  }
}
