import type { Doors } from './doors.js'
import { COLUMNS } from './landmarks.js'
import type { Layout } from './layout.js'
import { NodeQueue } from './node-queue.js'
import { isSound, SEARCH, type SavedSearch } from './saved-search.js'

/** A grid has many ways of one length, which rounding would order at random. This favours the one furthest along. */
const TIE_BREAK = 1 + 2 ** -40
const LAST_STAMP = 2 ** 30 - 2

/**
 * An A* search that can be paused, on node indices: `begin`, `addStart` once or more, then `run` until `done`.
 * It holds 44 bytes for each node of the graph, so keep one and use it again.
 */
export class PathSearch {
  done = true
  /** Whether the path ends at the goal. If not, it ends at the reachable node nearest to it. */
  complete = false
  /** Where the path ends, or -1 if there was no start. */
  end = -1
  /** The doors' version when it set out. After a change the path is still open, but may no longer be the best. */
  version = 0
  private goal = 0
  private started = false
  private starts = 0
  private readonly startNodes: number[] = []
  private readonly startCosts: number[] = []
  private readonly queue: NodeQueue
  private readonly costs: Float64Array
  private readonly estimates: Float64Array
  private readonly parents: Int32Array
  /** `stamp` for a node in the queue, and one more once it is expanded. Anything lower is from an earlier search. */
  private readonly stamps: Int32Array
  private stamp = 0

  constructor(
    private readonly layout: Layout,
    private readonly doors: Doors,
  ) {
    const count = layout.ids.length
    this.queue = new NodeQueue(count)
    this.costs = new Float64Array(count)
    this.estimates = new Float64Array(count)
    this.parents = new Int32Array(count)
    this.stamps = new Int32Array(count)
  }

  /** The length of the path in metres, with its start's cost. */
  get distance(): number {
    return this.end < 0 ? 0 : this.costs[this.end]
  }

  /** How many nodes the path has. */
  get length(): number {
    let count = 0
    for (let node = this.end; node >= 0; node = this.parents[node]) count++
    return count
  }

  begin(goal: number): void {
    this.goal = goal
    this.starts = 0
    this.end = -1
    this.done = this.started = this.complete = false
  }

  /** `cost` is the way to that node in metres. A start is taken even if it is closed. */
  addStart(node: number, cost = 0): void {
    this.startNodes[this.starts] = node
    this.startCosts[this.starts++] = cost
  }

  /** Expands at most `budget` nodes, and gives how many it did. */
  run(budget = LAST_STAMP): number {
    let spent = 0
    while (!this.done && spent < budget) {
      if (!this.started) this.setOut()
      if (this.end >= 0) spent += this.expand(Math.min(budget - spent, LAST_STAMP))
      if (this.end < 0) this.done = true
      else if (this.stamps[this.end] === this.stamp + 1) this.done = this.started = this.isStillOpen()
      else if (this.queue.size === 0) this.started = false
    }
    return spent
  }

  /** Writes the path's node indices from place 0 on, and gives how many there are. */
  writePath(path: number[] | Int32Array): number {
    const { length } = this
    if (Array.isArray(path)) while (path.length < length) path.push(0)
    for (let node = this.end, i = length; node >= 0; node = this.parents[node]) path[--i] = node
    return length
  }

  /** Between two calls of `run`, while it is not done. */
  save(): SavedSearch {
    const { stamps, parents, started } = this
    const met = new Set<number>()
    for (let node = 0; started && node < stamps.length; node++) {
      if (stamps[node] < this.stamp) continue
      const line: number[] = []
      for (let at = node; at >= 0 && !met.has(at); at = parents[at]) line.push(at)
      for (const at of line.toReversed()) met.add(at)
    }
    const nodes = [...met]
    return {
      ...SEARCH.read(this),
      sure: this.version === this.doors.version,
      startNodes: this.startNodes.slice(0, this.starts),
      startCosts: this.startCosts.slice(0, this.starts),
      nodes,
      parents: nodes.map((node) => parents[node]),
      costs: nodes.map((node) => this.costs[node]),
      open: started ? this.queue.list() : [],
    }
  }

  /** Returns false, having changed nothing, for one that is not of this graph. */
  restore(saved: SavedSearch): boolean {
    const { stamps, costs, queue } = this
    if (!isSound(stamps.length, saved)) return false
    this.begin(saved.goal)
    SEARCH.write(this, saved)
    saved.startNodes.forEach((node, i) => this.addStart(node, saved.startCosts[i]))
    this.version = saved.sure ? this.doors.version : -1
    this.forget()
    saved.nodes.forEach((node, i) => {
      stamps[node] = this.stamp + 1
      costs[node] = saved.costs[i]
      this.parents[node] = saved.parents[i]
    })
    for (const node of saved.open) {
      stamps[node] = this.stamp
      this.estimate(node)
      queue.keys[node] = costs[node] + this.estimates[node]
      queue.add(node)
    }
    return true
  }

  private forget(): void {
    if (this.stamp >= LAST_STAMP) this.stamps.fill((this.stamp = 0))
    this.stamp += 2
    this.queue.size = 0
  }

  private setOut(): void {
    const { layout, stamps, costs, queue } = this
    const { components } = this.doors
    components.forget()
    for (let i = 0; i < this.starts; i++) components.reachFrom(this.startNodes[i])
    this.complete = components.accepts(this.goal)
    this.end = this.complete ? this.goal : layout.tree.nearest(layout.positions, this.goal * 3, components)
    this.version = this.doors.version
    this.started = true
    this.forget()
    for (let i = 0; i < this.starts; i++) {
      const node = this.startNodes[i]
      const isQueued = stamps[node] === this.stamp
      if (isQueued && costs[node] <= this.startCosts[i]) continue
      this.estimate(node)
      stamps[node] = this.stamp
      this.parents[node] = -1
      costs[node] = this.startCosts[i]
      queue.keys[node] = costs[node] + this.estimates[node]
      if (isQueued) queue.lower(node)
      else queue.add(node)
    }
  }

  private expand(budget: number): number {
    const { queue, costs, estimates, parents, stamps, stamp, end } = this
    const { firstEdge, targets, lengths } = this.layout
    const { shut } = this.doors
    const { keys } = queue
    let spent = 0
    while (spent < budget && queue.size > 0) {
      const node = queue.take()
      stamps[node] = stamp + 1
      spent++
      if (node === end) break
      const here = costs[node]
      for (let edge = firstEdge[node], last = firstEdge[node + 1]; edge < last; edge++) {
        const next = targets[edge]
        const seen = stamps[next]
        if (seen > stamp || shut[edge] !== 0) continue
        const cost = here + lengths[edge]
        if (seen < stamp) this.estimate(next)
        else if (cost >= costs[next]) continue
        stamps[next] = stamp
        costs[next] = cost
        parents[next] = node
        keys[next] = cost + estimates[next]
        if (seen < stamp) queue.add(next)
        else queue.lower(next)
      }
    }
    return spent
  }

  /** The best of the straight line and the landmarks' bounds. */
  private estimate(node: number): void {
    const { positions, landmarks } = this.layout
    const { table, twoWay } = landmarks
    const { end } = this
    const x = positions[node * 3] - positions[end * 3]
    const y = positions[node * 3 + 1] - positions[end * 3 + 1]
    const z = positions[node * 3 + 2] - positions[end * 3 + 2]
    let best = Math.sqrt(x * x + y * y + z * z)
    for (let column = 0; column < COLUMNS; column++) {
      // A landmark that is cut off from both gives NaN, which loses the comparison.
      const difference = table[node * COLUMNS + column] - table[end * COLUMNS + column]
      const bound = twoWay ? Math.abs(difference) : difference
      if (bound > best) best = bound
    }
    this.estimates[node] = best * TIE_BREAK
  }

  /** A change of doors does not restart a search, or a busy door would starve it. Only a path that it spoils does. */
  private isStillOpen(): boolean {
    if (this.version === this.doors.version) return true
    const { firstEdge, targets } = this.layout
    for (let node = this.end; this.parents[node] >= 0; node = this.parents[node]) {
      if (this.doors.shut[targets.indexOf(node, firstEdge[this.parents[node]])] !== 0) return false
    }
    return true
  }
}
