/** A single mouse event up to this long is always believed. In pixels. */
const ALWAYS_REAL = 400
/** A hand speeds up over several events; a longer one must follow one at least this fraction of its length. */
const BUILD_UP = 1 / 4
/** After this long the hand counts as having been at rest. In milliseconds. */
const REST = 100

/** Tells a fast hand from the one huge delta that browsers report when they recentre a locked pointer. */
export class SpikeFilter {
  private length = 0
  private time = -Infinity

  accepts(x: number, y: number, time: number): boolean {
    const length = Math.hypot(x, y)
    const before = time - this.time > REST ? 0 : this.length
    const real = length <= ALWAYS_REAL || before >= length * BUILD_UP
    this.length = real ? length : 0
    this.time = time
    return real
  }
}
