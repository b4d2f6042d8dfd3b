import type { Links } from './edges.js'

const UNKNOWN = -1

/** Sorts nodes into groups within which each can reach every other, and knows which groups lead to which. */
export class Components {
  /** The group of each node. */
  readonly groups: Int32Array
  count = 0
  /** The groups that group `g` leads to run from `firstExit[g]` up to `firstExit[g + 1]`. */
  private readonly firstExit: Int32Array
  private readonly exits: Int32Array
  private readonly entered: Int32Array
  private readonly lowest: Int32Array
  private readonly nextEdge: Int32Array
  private readonly trail: Int32Array
  private readonly waiting: Int32Array
  /** A group is reached where its mark equals `mark`. */
  private readonly marks: Float64Array
  private mark = 0

  /** An edge is left out while its entry in `shut` is not 0. */
  constructor(
    private readonly links: Links,
    private readonly shut: Uint8Array,
  ) {
    const size = links.firstEdge.length - 1
    this.groups = new Int32Array(size)
    this.firstExit = new Int32Array(size + 1)
    this.exits = new Int32Array(links.targets.length)
    this.entered = new Int32Array(size)
    this.lowest = new Int32Array(size)
    this.nextEdge = new Int32Array(size)
    this.trail = new Int32Array(size)
    this.waiting = new Int32Array(size)
    this.marks = new Float64Array(size)
    this.rebuild()
  }

  /** Tarjan's method, with a stack of its own since a corridor may be longer than the call stack. */
  rebuild(): void {
    const { groups, entered, lowest, nextEdge, trail, waiting, shut } = this
    const { firstEdge, targets } = this.links
    groups.fill(UNKNOWN)
    entered.fill(0)
    this.count = 0
    let clock = 0
    let held = 0
    for (let root = 0; root < groups.length; root++) {
      if (entered[root] > 0) continue
      trail[0] = root
      for (let depth = 0; depth >= 0;) {
        const node = trail[depth]
        if (entered[node] === 0) {
          entered[node] = lowest[node] = ++clock
          nextEdge[node] = firstEdge[node]
          waiting[held++] = node
        }
        let edge = nextEdge[node]
        const end = firstEdge[node + 1]
        for (; edge < end; edge++) {
          if (shut[edge] !== 0) continue
          const next = targets[edge]
          if (entered[next] === 0) break
          if (groups[next] === UNKNOWN && lowest[next] < lowest[node]) lowest[node] = lowest[next]
        }
        nextEdge[node] = edge
        if (edge < end) {
          trail[++depth] = targets[edge]
        } else {
          if (lowest[node] === entered[node]) held = this.gather(node, held)
          depth--
        }
      }
    }
  }

  /** Starts afresh for `reachFrom` and `accepts`. */
  forget(): void {
    this.mark++
  }

  reachFrom(node: number): void {
    const { marks, mark, waiting, firstExit, exits } = this
    if (marks[this.groups[node]] === mark) return
    marks[(waiting[0] = this.groups[node])] = mark
    for (let held = 1; held > 0;) {
      const group = waiting[--held]
      for (let exit = firstExit[group]; exit < firstExit[group + 1]; exit++) {
        if (marks[exits[exit]] !== mark) marks[(waiting[held++] = exits[exit])] = mark
      }
    }
  }

  /** Whether a node given to `reachFrom` leads to this one. */
  accepts(node: number): boolean {
    return this.marks[this.groups[node]] === this.mark
  }

  /** Makes a group of the waiting nodes from `root` on, and gives how many are left. All that they lead to has a group by now. */
  private gather(root: number, held: number): number {
    const { groups, waiting, marks, shut } = this
    const { firstEdge, targets } = this.links
    const group = this.count++
    const left = waiting.lastIndexOf(root, held - 1)
    for (let i = left; i < held; i++) groups[waiting[i]] = group
    const mark = (marks[group] = ++this.mark)
    let exit = this.firstExit[group]
    for (let i = left; i < held && group > 0; i++) {
      for (let edge = firstEdge[waiting[i]]; edge < firstEdge[waiting[i] + 1]; edge++) {
        const other = groups[targets[edge]]
        if (shut[edge] === 0 && marks[other] !== mark) marks[(this.exits[exit++] = other)] = mark
      }
    }
    this.firstExit[group + 1] = exit
    return left
  }
}
