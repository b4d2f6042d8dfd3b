import type { Stats } from '../kernel/stats.js'
import type { Section } from '../kernel/timings.js'

/** The parts of a frame, in their order. */
export const SECTIONS = [
  'input',
  'tick',
  'commit',
  'update',
  'preRender',
  'draw',
  'render',
  'postRender',
] as const satisfies Section[]
const COUNTS = ['drawCalls', 'triangles', 'lights', 'shadowRedraws'] as const satisfies (keyof Stats)[]
export const SERIES = [...SECTIONS, ...COUNTS, 'total', 'interval', 'ticks'] as const

/**
 * What is kept of each frame. A section, and `total` for their sum, is in milliseconds of the main thread.
 * `interval` is the milliseconds since the frame before ended, and the rest are counts.
 */
export type Series = (typeof SERIES)[number]

const CAPACITY = 600

/** The latest frames, in a ring. */
export class FrameHistory {
  readonly capacity = CAPACITY
  /** Frames so far, including those that are no longer kept. */
  count = 0
  private readonly values = new Float64Array(CAPACITY * SERIES.length)

  /** How many frames are kept. */
  get length(): number {
    return Math.min(this.count, CAPACITY)
  }

  /** One figure of one frame. As in an array, 0 is the oldest and -1 the latest. It is 0 where there is no such frame. */
  at(series: Series, index: number): number {
    const { length } = this
    if (!(index >= -length && index < length)) return 0
    const frame = this.count + (index < 0 ? index : index - length)
    return this.values[(frame % CAPACITY) * SERIES.length + SERIES.indexOf(series)]
  }

  /** The mean over the latest frames. Default: all that are kept. */
  mean(series: Series, frames = this.length): number {
    const count = Math.min(frames, this.length)
    let sum = 0
    for (let i = 1; i <= count; i++) sum += this.at(series, -i)
    return count > 0 ? sum / count : 0
  }

  /** The value that this share of the kept frames, from 0 to 1, does not exceed. */
  percentile(series: Series, share: number): number {
    const sorted = Float64Array.from({ length: this.length }, (_, index) => this.at(series, index)).toSorted()
    return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? 0
  }

  /** @internal */
  add(sections: Float64Array, stats: Stats, interval: number, ticks: number): void {
    const { values } = this
    let at = (this.count++ % CAPACITY) * SERIES.length
    let total = 0
    for (let i = 0; i < sections.length; i++) total += values[at++] = sections[i]
    for (let i = 0; i < COUNTS.length; i++) values[at++] = stats[COUNTS[i]]
    values[at++] = total
    values[at++] = interval
    values[at] = ticks
  }
}
