/** Sums of frame times fall a rounding error short of a whole tick; this much counts as due. In ticks. */
const ROUNDING = 1e-6
/** A slower frame slows the game instead of piling up ticks. In seconds. */
const LONGEST_FRAME = 0.1
/** A longer gap is a hidden tab or a breakpoint, not a slow frame. In seconds. */
const ABSENCE = 2

/** The real time that a frame of the live loop may pass to the game. */
export function capFrame(seconds: number): number {
  return seconds > ABSENCE ? 1 / 60 : Math.min(Math.max(seconds, 0), LONGEST_FRAME)
}

/** Turns game time into whole ticks and a remainder. */
export class Clock {
  tick = 0
  /** Ticks owed, with their fraction. */
  owed = 0
  readonly step: number

  constructor(readonly rate: number) {
    if (!(rate > 0 && rate <= 1000)) throw new RangeError(`tickRate is ${rate}. Give a number above 0, up to 1000.`)
    this.step = 1 / rate
  }

  add(seconds: number): void {
    this.owed += seconds * this.rate
  }

  /** Takes one tick from those owed, if a whole one is. */
  take(): boolean {
    if (this.owed < 1 - ROUNDING) return false
    this.owed = this.owed < 1 + ROUNDING ? 0 : this.owed - 1
    return true
  }

  /** Forgets whole ticks that are owed, when a tick has paused the game. */
  forgive(): void {
    this.owed %= 1
  }
}
