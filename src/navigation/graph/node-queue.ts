/** A binary heap of nodes, lowest key first. Keys pass through an array, since a number passed to a call may be boxed. */
export class NodeQueue {
  size = 0
  /** By node. Write one, then call `add` or `lower`. */
  readonly keys: Float64Array
  private readonly nodes: Int32Array
  private readonly sorted: Float64Array
  private readonly places: Int32Array

  constructor(count: number) {
    this.keys = new Float64Array(count)
    this.nodes = new Int32Array(count + 1)
    this.sorted = new Float64Array(count + 1)
    this.places = new Int32Array(count)
  }

  /** Adding these in order makes the same heap. */
  list(): number[] {
    return Array.from(this.nodes.subarray(0, this.size))
  }

  add(node: number): void {
    this.rise(node, this.size++)
  }

  lower(node: number): void {
    this.rise(node, this.places[node])
  }

  take(): number {
    const { nodes, sorted, places } = this
    const first = nodes[0]
    const size = --this.size
    // The gap sinks to the bottom without a branch to mispredict. The last node fills it, and seldom rises far.
    let place = 0
    for (let child = 1; child < size; child = place * 2 + 1) {
      child += Number(sorted[child + 1] < sorted[child]) & Number(child + 1 < size)
      sorted[place] = sorted[child]
      places[(nodes[place] = nodes[child])] = place
      place = child
    }
    if (size > 0) this.rise(nodes[size], place)
    return first
  }

  private rise(node: number, from: number): void {
    const { nodes, sorted, places } = this
    const key = this.keys[node]
    let place = from
    while (place > 0) {
      const parent = (place - 1) >> 1
      if (sorted[parent] <= key) break
      sorted[place] = sorted[parent]
      places[(nodes[place] = nodes[parent])] = place
      place = parent
    }
    sorted[place] = key
    nodes[place] = node
    places[node] = place
  }
}
