import { Vector3 } from 'three'

/** The corners of a way across the mesh, start and end included. It keeps its vectors from one plan to the next. */
export class Route {
  readonly corners: Vector3[] = []
  /** For each corner, the arc in metres of the link that starts there, or -1. */
  readonly arcs: number[] = []
  /** For each corner, the metres from it to the end. */
  readonly rest: number[] = []
  count = 0
  /** Whether it ends at the goal. */
  complete = false
  /** Whether the search ran out of room, so that another from its end may get further. */
  unfinished = false

  get end(): Vector3 {
    return this.corners[this.count - 1]
  }

  resize(count: number): void {
    while (this.corners.length < count) {
      this.corners.push(new Vector3())
      this.arcs.push(-1)
      this.rest.push(0)
    }
    this.count = count
  }

  measure(): void {
    const { corners, rest, count } = this
    for (let i = count - 1; i >= 0; i--)
      rest[i] = i === count - 1 ? 0 : rest[i + 1] + corners[i].distanceTo(corners[i + 1])
  }
}

/** The distance as seen from above. */
export const across = (a: Readonly<Vector3>, b: Readonly<Vector3>): number =>
  Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2)
