/** As many as the skinning shader takes. */
const SLOTS = 4

/** The four joints that pull hardest on each vertex, the heaviest first. */
export class Influences {
  readonly indices: Uint16Array
  readonly weights: Float32Array

  constructor(vertexCount: number) {
    this.indices = new Uint16Array(vertexCount * SLOTS)
    this.weights = new Float32Array(vertexCount * SLOTS)
  }

  /** A joint that a vertex is given twice pulls with both weights, up to 1. */
  add(vertex: number, joint: number, weight: number): void {
    const { indices, weights } = this
    const first = vertex * SLOTS
    let at = first
    while (at < first + SLOTS - 1 && weights[at] > 0 && indices[at] !== joint) at++
    const pull = weights[at] > 0 && indices[at] === joint ? Math.min(1, weights[at] + weight) : weight
    if (pull <= weights[at]) return
    for (; at > first && weights[at - 1] < pull; at--) {
      indices[at] = indices[at - 1]
      weights[at] = weights[at - 1]
    }
    indices[at] = joint
    weights[at] = pull
  }

  /** Makes a vertex's weights sum to 1, and gives their sum before. With none, it follows the joint `spare`. */
  normalize(vertex: number, spare: number): number {
    const { indices, weights } = this
    const first = vertex * SLOTS
    const sum = weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3]
    if (sum > 0) {
      for (let at = first; at < first + SLOTS; at++) weights[at] /= sum
    } else {
      indices[first] = spare
      weights[first] = 1
    }
    return sum
  }
}
