import type { AnimationClip } from 'three'
import type { TrackState } from '../contracts/animation.js'
import { TRACK } from './saved-animation.js'

/** Sums of steps, and the 32-bit times of keys, miss a moment by rounding. This near counts as reaching it. In seconds. */
export const ROUNDING = 1e-6

/** Where one clip is in its playing. */
export class Track implements TrackState {
  time = 0
  speed = 1
  loop = true
  synced = false
  weight = 0
  goal = 0
  current = true
  started = false
  ended = false
  /** Null while it loads, and for a wrong name. */
  source: AnimationClip | null = null
  duration = 0
  /** The clip seconds that the latest tick moved it by, and its weight before that tick. Frames are drawn from these. */
  moved = 0
  weightBefore = 0
  /** Its weight at the start of this tick if the game has set it since, or else NaN. */
  weightSet = NaN
  /** Where it was before that tick, and whether the tick was its first. */
  timeBefore = 0
  setOut = false

  constructor(public clip: string) {}

  /** Goes to a time without passing through those between. */
  seek(time: number): void {
    this.time = time
    this.moved = 0
    this.started = this.ended = false
    this.fit()
  }

  /** Brings its time within its clip. */
  fit(): void {
    const { time, duration } = this
    if (!this.source || (time >= 0 && time <= duration)) return
    if (this.loop && duration > 0) this.time = time - Math.floor(time / duration) * duration
    else this.time = time < 0 ? 0 : duration
  }

  /** Moves on by `moved`, which is cut short at the end of a clip that does not loop. */
  advance(): void {
    const { time, moved, duration } = this
    this.timeBefore = time
    this.setOut = !this.started && moved !== 0
    if (moved === 0) return
    this.started = true
    this.time += moved
    if (this.loop) return this.fit()
    this.ended = moved > 0 ? this.time >= duration - ROUNDING : this.time <= ROUNDING
    if (!this.ended) return
    this.time = moved > 0 ? duration : 0
    this.moved = this.time - time
  }

  save(): TrackState {
    return TRACK.read(this)
  }

  restore(state: TrackState): this {
    TRACK.write(this, state)
    this.weightBefore = state.weight
    return this
  }
}
