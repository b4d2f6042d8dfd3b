/** Says which nodes a search may give. */
export interface NodeFilter {
  accepts(node: number): boolean
}

const LEAF_NODES = 8

/** A k-d tree over the nodes, with a box round each branch. Branch `b` has the halves `2b` and `2b + 1`. */
export class PointTree {
  private readonly order: Int32Array
  private readonly boxes: Float64Array
  /** The place sought, then the square of the best distance so far. */
  private readonly query = new Float64Array(4)
  private readonly gaps: Float64Array
  private best = -1

  constructor(private readonly positions: Float64Array) {
    this.order = new Int32Array(positions.length / 3).map((_, node) => node)
    let branches = 2
    for (let size = this.order.length; size > LEAF_NODES; size = Math.ceil(size / 2)) branches *= 2
    this.boxes = new Float64Array(branches * 6)
    this.gaps = new Float64Array(branches)
    this.build(1, 0, this.order.length)
  }

  /** The accepted node nearest to the three numbers at `offset`, or -1. Of equals, the first. */
  nearest(place: ArrayLike<number>, offset: number, filter: NodeFilter): number {
    for (let axis = 0; axis < 3; axis++) this.query[axis] = place[offset + axis]
    this.query[3] = Infinity
    this.best = -1
    this.visit(1, 0, this.order.length, filter)
    return this.best
  }

  private visit(branch: number, start: number, end: number, filter: NodeFilter): void {
    const { query, gaps, positions } = this
    if (end - start <= LEAF_NODES) {
      for (let i = start; i < end; i++) {
        const node = this.order[i]
        if (!filter.accepts(node)) continue
        const x = positions[node * 3] - query[0]
        const y = positions[node * 3 + 1] - query[1]
        const z = positions[node * 3 + 2] - query[2]
        const square = x * x + y * y + z * z
        if (square < query[3] || (square === query[3] && (node < this.best || this.best < 0))) {
          query[3] = square
          this.best = node
        }
      }
      return
    }
    const middle = (start + end) >> 1
    this.measure(branch * 2)
    this.measure(branch * 2 + 1)
    const nearer = gaps[branch * 2 + 1] < gaps[branch * 2] ? 1 : 0
    for (let turn = 0; turn < 2; turn++) {
      const half = nearer ^ turn
      if (gaps[branch * 2 + half] > query[3]) return
      this.visit(branch * 2 + half, half ? middle : start, half ? end : middle, filter)
    }
  }

  private measure(branch: number): void {
    const { boxes, query } = this
    let square = 0
    for (let axis = 0; axis < 3; axis++) {
      const gap = Math.max(0, boxes[branch * 6 + axis] - query[axis], query[axis] - boxes[branch * 6 + 3 + axis])
      square += gap * gap
    }
    this.gaps[branch] = square
  }

  private build(branch: number, start: number, end: number): void {
    let [widest, width] = [0, 0]
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity]
      for (let i = start; i < end; i++) {
        const value = this.positions[this.order[i] * 3 + axis]
        if (value < low) low = value
        if (value > high) high = value
      }
      this.boxes[branch * 6 + axis] = low
      this.boxes[branch * 6 + 3 + axis] = high
      if (high - low > width) [widest, width] = [axis, high - low]
    }
    if (end - start <= LEAF_NODES) return
    const middle = (start + end) >> 1
    this.split(start, end - 1, middle, widest)
    this.build(branch * 2, start, middle)
    this.build(branch * 2 + 1, middle, end)
  }

  /** Quickselect: afterwards no node before `middle` lies further along the axis than one after it. */
  private split(first: number, last: number, middle: number, axis: number): void {
    const { order, positions } = this
    for (let low = first, high = last; low < high;) {
      // Rows of a grid rise and fall in ways that defeat a pivot from a fixed place.
      const pick = low + ((Math.imul(low + high * 31, 0x9e3779b1) >>> 8) % (high - low + 1))
      const pivot = positions[order[pick] * 3 + axis]
      let i = low
      let j = high
      while (i <= j) {
        while (positions[order[i] * 3 + axis] < pivot) i++
        while (positions[order[j] * 3 + axis] > pivot) j--
        if (i > j) break
        const node = order[i]
        order[i++] = order[j]
        order[j--] = node
      }
      if (middle <= j) high = j
      else if (middle >= i) low = i
      else return
    }
  }
}
