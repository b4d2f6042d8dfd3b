import { Matrix3, Matrix4, Vector3, type Object3D } from 'three'
import { fingerprint } from '../math/fingerprint.js'
import { Roster } from '../scene/roster.js'
import { trueMatrix } from '../scene/true-matrix.js'
import { GraphPlanner } from './graph-planner.js'
import { nodeAt } from './graph-spot.js'
import { GraphWalker } from './graph-walker.js'
import type { Graph } from './graph/nav-graph.js'
import type { Build, Ground, Pen } from './ground.js'

const latest = new Matrix4()
const a = new Vector3()
const b = new Vector3()

/** A graph that agents walk on. Its nodes are in the space of `holder`. */
export class GraphGround implements Ground {
  graph: Graph | null = null
  readonly walkers = new Roster<GraphWalker>()
  readonly planner = new GraphPlanner()
  /** From the graph's space to the world's. */
  readonly matrix = new Matrix4()
  readonly linear = new Matrix3()
  /** The length of the latest step. */
  seconds = 0
  private readonly inverse = new Matrix4()
  private changes = 0
  private printed: number | undefined

  constructor(private readonly holder: Object3D & { readonly budget: number }) {}

  get version(): number {
    this.follow()
    return this.changes + (this.graph?.version ?? 0)
  }

  /** The same for graphs with the same nodes and edges. */
  get print(): number {
    const layout = this.graph?.layout
    return layout ? (this.printed ??= fingerprint(layout.ids, layout.positions, layout.firstEdge, layout.targets)) : 0
  }

  setGraph(graph: Graph | null): void {
    this.printed = undefined
    this.changes = this.version + 1
    this.graph = graph
    this.planner.setGraph(graph)
    for (const walker of this.walkers.items) walker.relocate()
  }

  join(position: Readonly<Vector3>, build: Build): GraphWalker {
    const walker = new GraphWalker(this, build)
    walker.teleport(position)
    this.walkers.add(walker)
    return walker
  }

  step(seconds: number): void {
    const { graph, planner } = this
    const { items } = this.walkers
    this.seconds = seconds
    this.follow()
    if (graph) for (let i = 0; i < items.length; i++) items[i].checkDoors(graph)
    planner.credit = this.holder.budget
    planner.work()
    for (let i = 0; i < items.length; i++) items[i].step()
  }

  /** Changes a place in the world into one in the graph's space. */
  toLocal(place: Vector3): void {
    this.follow()
    place.applyMatrix4(this.inverse)
  }

  outline(pen: Pen): void {
    const { graph, matrix } = this
    if (!graph) return
    const { ids, firstEdge, targets } = graph.layout
    const { doors } = graph
    this.follow()
    for (let node = 0; node < ids.length; node++) {
      pen.point(nodeAt(graph, node, a).applyMatrix4(matrix), doors.accepts(node) ? 'open' : 'closed')
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        const other = targets[edge]
        const back = graph.edgeBetween(other, node)
        if (back >= 0 && other <= node) continue
        const passable = doors.accepts(node) && doors.accepts(other)
        const there = passable && doors.isEdgeOpen(edge)
        const home = passable && back >= 0 && doors.isEdgeOpen(back)
        nodeAt(graph, other, b).applyMatrix4(matrix)
        if (there === home) pen.line(a, b, there ? 'open' : 'closed')
        else pen.line(there ? a : b, there ? b : a, 'one-way')
      }
    }
  }

  private follow(): void {
    if (trueMatrix(this.holder, latest).equals(this.matrix)) return
    this.linear.setFromMatrix4(this.matrix.copy(latest))
    this.inverse.copy(latest).invert()
    this.changes++
  }
}
