import { Vector3 } from 'three'
import { edgeUnder } from './graph/edge-under.js'
import type { Graph } from './graph/nav-graph.js'
import type { PathSearch } from './graph/path-search.js'

/** Something placed this near an edge or a node is on it. In metres. */
const ON_EDGE = 0.5
/** This near a node, it has not yet set out along an edge. In metres. */
const AT_NODE = 1e-6

const start = new Vector3()
const along = new Vector3()
const offset = new Vector3()
const onEdge = new Vector3()

export const nodeAt = (graph: Graph, node: number, target: Vector3): Vector3 =>
  target.fromArray(graph.layout.positions, node * 3)

export const isTwoWay = (graph: Graph, a: number, b: number): boolean => graph.canWalk(a, b) && graph.canWalk(b, a)

/** Of a node's open two-way edges, finds the one that passes nearest to a place. Gives its other end, or -1 if none comes nearer than the node. */
export function nearestEdge(graph: Graph, node: number, place: Readonly<Vector3>, nearest: Vector3): number {
  const { firstEdge, targets } = graph.layout
  let best = nearest.copy(nodeAt(graph, node, start)).distanceToSquared(place)
  let other = -1
  for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
    nodeAt(graph, targets[edge], along).sub(start)
    const share = offset.subVectors(place, start).dot(along) / along.lengthSq()
    if (!(share > 0) || !isTwoWay(graph, node, targets[edge])) continue
    const gap = along.multiplyScalar(Math.min(share, 1)).add(start).distanceToSquared(place)
    if (gap >= best) continue
    best = gap
    other = targets[edge]
    nearest.copy(along)
  }
  return other
}

/** A place on a graph, in the graph's space, by node indices. */
export class Spot {
  readonly at = new Vector3()
  /** The node behind. It equals `to` on a node, and is -1 off the graph. */
  from = -1
  /** The node ahead, or -1 if there has been no graph. */
  to = -1
  /** The node that it stands on or last passed. */
  passed = -1
  /** The graph that the indices are of. */
  graph: Graph | null = null

  /** Works out where on the graph `at` is. */
  locate(graph: Graph | null): void {
    const { at } = this
    this.graph = graph
    this.from = -1
    this.to = this.passed = graph?.closestIndex(at, true) ?? -1
    if (!graph || this.to < 0) return
    if (nodeAt(graph, this.to, start).distanceTo(at) < ON_EDGE) {
      this.from = nearestEdge(graph, this.to, at, onEdge)
      return
    }
    const edge = edgeUnder(graph.layout, at, ON_EDGE)
    if (edge) [this.from, this.to] = edge
    else this.to = graph.closestIndex(at)
    this.passed = edge ? this.from : this.to
  }

  /** Keeps its place where another graph has the same nodes there, as one that is made anew in each render has. */
  moveOnto(graph: Graph): void {
    const before = this.graph
    if (!before || this.from < 0) return this.locate(graph)
    const [from, to, passed] = [this.from, this.to, this.passed].map((node) => {
      const twin = graph.indexOf(before.layout.ids[node])
      return twin >= 0 && nodeAt(graph, twin, start).equals(nodeAt(before, node, along)) ? twin : -1
    })
    const isKept = Math.min(from, to, passed) >= 0 && (from === to || graph.edgeBetween(from, to) >= 0)
    if (isKept) Object.assign(this, { graph, from, to, passed })
    else this.locate(graph)
  }

  standOn(graph: Graph, node: number): void {
    nodeAt(graph, node, this.at)
    this.from = this.to = this.passed = node
  }

  turnBack(): void {
    const { from } = this
    this.from = this.to
    this.to = from
  }

  isBetween(a: number, b: number): boolean {
    return (this.from === a && this.to === b) || (this.from === b && this.to === a)
  }

  /** Gives a search the nodes that can be walked to first: none, if doors have shut it in. */
  addStarts(graph: Graph, search: PathSearch): void {
    const { from, to, at } = this
    const ahead = nodeAt(graph, to, start).distanceTo(at)
    if (from < 0 || from === to) return search.addStart(to, ahead)
    const behind = nodeAt(graph, from, start).distanceTo(at)
    if (behind < AT_NODE) return search.addStart((this.to = from))
    if (ahead < AT_NODE && this.passed === to) return search.addStart((this.from = to))
    let forward = graph.canWalk(from, to)
    let back = graph.canWalk(to, from)
    if (!forward) {
      // A door has closed on it. It leaves by the nearer open end, but never backwards along a one-way edge.
      const mayReturn = graph.edgeBetween(to, from) >= 0 && graph.doors.accepts(from)
      forward = graph.doors.accepts(to) && (!mayReturn || ahead < behind)
      back ||= mayReturn && !forward
    }
    if (forward) search.addStart(to, ahead)
    if (back) search.addStart(from, behind)
  }
}
