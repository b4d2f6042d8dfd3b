/** A single mouse event up to this long is always believed. In pixels. */
const ALWAYS_REAL = 400
/** A hand speeds up and slows down over several events, so a long one has a neighbour at least this fraction of it. */
const NEIGHBOUR = 1 / 4
/** After this long the hand counts as having been at rest. Events come once a frame, however slow. In milliseconds. */
const REST = 250

/** Tells a fast hand from the one huge delta that browsers report when they recentre a locked pointer. */
export class SpikeFilter {
  private x = 0
  private y = 0
  private time = -Infinity
  /** Whether the last movement is waiting for the next to bear it out. */
  private doubted = false

  /** Adds the movement to `total` if it is believed. One that starts a flick is added an event late. */
  add({ movementX: x, movementY: y, timeStamp }: MouseEvent, total: { x: number; y: number }): void {
    const length = Math.hypot(x, y)
    const goesOn = timeStamp - this.time <= REST && x * this.x + y * this.y > 0
    const before = goesOn ? Math.hypot(this.x, this.y) : 0
    if (this.doubted && goesOn && length >= before * NEIGHBOUR) {
      total.x += this.x
      total.y += this.y
    }
    this.doubted = length > ALWAYS_REAL && before < length * NEIGHBOUR
    this.x = x
    this.y = y
    this.time = timeStamp
    if (this.doubted) return
    total.x += x
    total.y += y
  }
}
