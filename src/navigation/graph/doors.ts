import { Components } from './components.js'
import type { Layout } from './layout.js'

const EDGE_CLOSED = 1
const TARGET_CLOSED = 2

/** Which nodes and edges of a layout are closed, by index. A closed node can be left, but not entered. */
export class Doors {
  /** Counts the changes. */
  version = 0
  /** Not 0 for an edge that is closed, or that leads to a closed node. */
  readonly shut: Uint8Array
  private readonly closedNodes: Uint8Array
  private readonly known: Components
  private stale = false

  constructor(private readonly layout: Layout) {
    this.shut = new Uint8Array(layout.targets.length)
    this.closedNodes = new Uint8Array(layout.ids.length)
    this.known = new Components(layout, this.shut)
  }

  /** Worked out on demand, so that many doors changed at once cost one pass. */
  get components(): Components {
    if (this.stale) this.known.rebuild()
    this.stale = false
    return this.known
  }

  /** Whether a node is open. */
  accepts(node: number): boolean {
    return this.closedNodes[node] === 0
  }

  /** Whether an edge is itself open, whatever its ends are. */
  isEdgeOpen(edge: number): boolean {
    return (this.shut[edge] & EDGE_CLOSED) === 0
  }

  setNode(node: number, open: boolean): void {
    if (this.accepts(node) === open) return
    this.closedNodes[node] = open ? 0 : 1
    const { firstEdge, targets } = this.layout.reversed
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      this.flag(targets[edge], node, TARGET_CLOSED, open)
    }
    this.version++
  }

  setEdge(from: number, to: number, open: boolean): void {
    if (this.flag(from, to, EDGE_CLOSED, open)) this.version++
  }

  /** A file may list an edge twice. Gives whether anything changed. */
  private flag(from: number, to: number, bit: number, open: boolean): boolean {
    const { shut, known } = this
    const { firstEdge, targets } = this.layout
    let changed = false
    for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++) {
      if (targets[edge] !== to || ((shut[edge] & bit) === 0) === open) continue
      shut[edge] ^= bit
      changed = true
    }
    // A new way within a group joins nothing.
    if (changed && !(open && known.groups[from] === known.groups[to])) this.stale = true
    return changed
  }
}
