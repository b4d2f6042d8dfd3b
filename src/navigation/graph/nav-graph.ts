import { describe, toError } from '../../formats/describe.js'
import { indexOfId, nearIds, unpackNodes } from '../../formats/nav/graph-data.js'
import { isPoint, type Point } from '../../math/point.js'
import { Doors } from './doors.js'
import { createLayout, type Layout } from './layout.js'
import { PathSearch } from './path-search.js'
import { readNodes, type NavNode } from './read-nodes.js'

export type { NavNode }

export interface NavPath {
  /** False where the goal cannot be reached. The path then ends at the reachable node nearest to it. */
  complete: boolean
  /** Ids, from the start to the end. */
  nodes: number[]
  /** In metres. */
  distance: number
}

/** Nodes joined by one-way edges, each of which costs its length. An unknown id throws. */
export interface NavGraph {
  /** Grows whenever a node or an edge closes or opens. */
  readonly version: number
  /** A copy of the nodes, sorted by id, with all their edges whether open or closed. */
  nodes(): Required<NavNode>[]
  has(id: number): boolean
  /** A new `[x, y, z]`. */
  positionOf(id: number): [number, number, number]
  /** The id of the nearest open node, or of the nearest of all if none is open. The lowest id wins a tie. */
  closestNode(position: Point): number
  /** The shortest open way. */
  findPath(fromId: number, toId: number): NavPath
  /** A closed node can be left, but not entered. */
  closeNode(id: number): void
  openNode(id: number): void
  isNodeOpen(id: number): boolean
  /** Closes the edge, and the one back if there is one, unless `oneWay` is set. */
  closeEdge(fromId: number, toId: number, options?: { oneWay?: boolean }): void
  /** Opens the edge, and the one back if there is one, unless `oneWay` is set. */
  openEdge(fromId: number, toId: number, options?: { oneWay?: boolean }): void
  /** Whether there is such an edge and it has not been closed, whatever its nodes are. */
  isEdgeOpen(fromId: number, toId: number): boolean
}

const ANY_NODE = { accepts: () => true }

/** A layout with doors of its own. Beyond `NavGraph`, its members take and give indices, not ids. */
export class Graph implements NavGraph {
  readonly doors: Doors
  private search: PathSearch | undefined
  private readonly place = new Float64Array(3)

  constructor(readonly layout: Layout) {
    this.doors = new Doors(layout)
  }

  get version(): number {
    return this.doors.version
  }

  /** The index of a node, or -1. */
  indexOf(id: number): number {
    return indexOfId(this.layout.ids, id)
  }

  /** The index of the edge between two nodes, or -1. */
  edgeBetween(from: number, to: number): number {
    const { firstEdge, targets } = this.layout
    for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++) if (targets[edge] === to) return edge
    return -1
  }

  /** Whether an open edge leads from one node to the other, and the other is open. */
  canWalk(from: number, to: number): boolean {
    const edge = this.edgeBetween(from, to)
    return edge >= 0 && this.doors.shut[edge] === 0
  }

  /** As `closestNode`, but an index, and -1 in an empty graph. */
  closestIndex(position: Point, evenIfClosed = false): number {
    const { place, layout } = this
    const isVector = 'x' in position
    place[0] = isVector ? position.x : position[0]
    place[1] = isVector ? position.y : position[1]
    place[2] = isVector ? position.z : position[2]
    const open = evenIfClosed ? -1 : layout.tree.nearest(place, 0, this.doors)
    return open < 0 ? layout.tree.nearest(place, 0, ANY_NODE) : open
  }

  /** A search of its own, which `findPath` does not disturb. */
  createSearch(): PathSearch {
    return new PathSearch(this.layout, this.doors)
  }

  nodes(): Required<NavNode>[] {
    return unpackNodes(this.layout)
  }

  has(id: number): boolean {
    return this.indexOf(id) >= 0
  }

  positionOf(id: number): [number, number, number] {
    const { positions } = this.layout
    const at = this.find(id, 'positionOf') * 3
    return [positions[at], positions[at + 1], positions[at + 2]]
  }

  closestNode(position: Point): number {
    if (!isPoint(position)) {
      throw new Error(`closestNode was given ${describe(position)}. Give three finite numbers, as [x, y, z].`)
    }
    if (this.layout.ids.length === 0) throw new Error('closestNode: the graph has no nodes.')
    return this.layout.ids[this.closestIndex(position)]
  }

  findPath(fromId: number, toId: number): NavPath {
    const search = (this.search ??= this.createSearch())
    const from = this.find(fromId, 'findPath')
    search.begin(this.find(toId, 'findPath'))
    search.addStart(from)
    search.run()
    // oxlint-disable-next-line no-new-array -- A growing array would leave its shorter copies behind.
    const nodes = new Array<number>(search.length)
    search.writePath(nodes)
    for (let i = 0; i < nodes.length; i++) nodes[i] = this.layout.ids[nodes[i]]
    return { complete: search.complete, nodes, distance: search.distance }
  }

  closeNode(id: number): void {
    this.doors.setNode(this.find(id, 'closeNode'), false)
  }

  openNode(id: number): void {
    this.doors.setNode(this.find(id, 'openNode'), true)
  }

  isNodeOpen(id: number): boolean {
    return this.doors.accepts(this.find(id, 'isNodeOpen'))
  }

  closeEdge(fromId: number, toId: number, options?: { oneWay?: boolean }): void {
    this.setEdge(fromId, toId, false, options?.oneWay)
  }

  openEdge(fromId: number, toId: number, options?: { oneWay?: boolean }): void {
    this.setEdge(fromId, toId, true, options?.oneWay)
  }

  isEdgeOpen(fromId: number, toId: number): boolean {
    const edge = this.edgeBetween(this.find(fromId, 'isEdgeOpen'), this.find(toId, 'isEdgeOpen'))
    return edge >= 0 && this.doors.isEdgeOpen(edge)
  }

  private setEdge(fromId: number, toId: number, open: boolean, oneWay = false): void {
    const caller = open ? 'openEdge' : 'closeEdge'
    const from = this.find(fromId, caller)
    const to = this.find(toId, caller)
    if (this.edgeBetween(from, to) < 0 && (oneWay || this.edgeBetween(to, from) < 0)) {
      const { ids, firstEdge, targets } = this.layout
      const reachable = Array.from(targets.subarray(firstEdge[from], firstEdge[from + 1]), (node) => ids[node])
      throw new Error(`${caller}: node ${fromId} has no edge to node ${toId}. It leads to ${describe(reachable)}.`)
    }
    this.doors.setEdge(from, to, open)
    if (!oneWay) this.doors.setEdge(to, from, open)
  }

  private find(id: number, caller: string): number {
    const node = typeof id === 'number' ? this.indexOf(id) : -1
    if (node >= 0) return node
    const fix = Number.isFinite(id)
      ? nearIds(this.layout.ids, id)
      : 'An id is a number; closestNode gives one for a place.'
    throw new Error(`${caller}: the graph has no node ${describe(id)}. ${fix}`)
  }
}

/** Makes a graph that can be searched. The nodes are copied, and may come in any order. */
export function createNavGraph(nodes: readonly NavNode[]): NavGraph {
  try {
    return new Graph(createLayout(readNodes(nodes)))
  } catch (error) {
    throw new Error(`createNavGraph: ${toError(error).message}`, { cause: error })
  }
}
