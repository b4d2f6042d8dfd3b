import { capFrame } from '../kernel/clock.js'

/** Shares of the full width and height. Each has about 0.7 of the pixels of the one before. */
const SCALES = [1, 0.85, 0.7, 0.6, 0.5]
/** Frames are judged in spells of at least this many seconds and this many frames. */
const SPELL = 1
const FEWEST_FRAMES = 10
/** This many of a spell's longest frames are hitches, and do not count. */
const HITCHES = 3
/** Shares of the time that a frame may take. Between the two, nothing changes. */
const SLOW = 1.2
const FAST = 1.05
/** Spells in a row before the first step down, and before a step up. */
const SLOW_SPELLS = 2
const FAST_SPELLS = 5
/** A step up that is taken back within this many spells has failed, and the next waits `BACK_OFF` times as long. */
const PROBATION = 30
const BACK_OFF = 4
/** Stepping all the way down was of no use unless frames then take less than this share of what they did. */
const USEFUL = 0.9

/**
 * Chooses a share of the resolution from frame times. A display's refresh hides how much time there is to spare, so the
 * only way up is to try, and to try ever more seldom.
 */
export class AdaptiveResolution {
  private level = 0
  private seconds = 0
  private frames = 0
  /** The spell's longest frames, shortest first. */
  private readonly longest = new Float64Array(HITCHES)
  private slowSpells = 0
  private fastSpells = 0
  private patience = FAST_SPELLS
  private probation = 0
  /** Where the present run of steps down began, and a frame's seconds there. */
  private fromLevel = 0
  private fromTime = 0
  /** Seconds a frame that fewer pixels did not shorten: the processor, or a display that saves power, sets them. */
  private unavoidable = 0

  get scale(): number {
    return SCALES[this.level]
  }

  /** Hears how long a frame took, and how long it should have, in seconds. */
  add(seconds: number, allowed: number): void {
    const { longest } = this
    this.seconds += seconds
    this.frames++
    if (seconds > longest[0]) {
      longest[0] = seconds
      longest.sort()
    }
    if (this.seconds < SPELL || this.frames < FEWEST_FRAMES) return
    for (let i = 0; i < HITCHES; i++) this.seconds -= longest[i]
    const time = this.seconds / (this.frames - HITCHES)
    this.skip()
    const slow = time > Math.max(allowed, this.unavoidable) * SLOW
    this.slowSpells = slow ? this.slowSpells + 1 : 0
    this.fastSpells = time < allowed * FAST ? this.fastSpells + 1 : 0
    if (this.probation > 0 && --this.probation === 0) this.patience = FAST_SPELLS
    if (this.fastSpells >= PROBATION) this.unavoidable = 0
    if (this.slowSpells >= SLOW_SPELLS) this.lower(time)
    else if (this.fastSpells >= this.patience && this.level > 0) this.raise()
  }

  /** Forgets the present spell, whose frames say nothing of the device. */
  skip(): void {
    this.seconds = this.frames = 0
    this.longest.fill(0)
  }

  private lower(time: number): void {
    if (this.slowSpells === SLOW_SPELLS) {
      this.fromLevel = this.level
      this.fromTime = time
    }
    if (this.probation > 0) this.patience *= BACK_OFF
    this.probation = 0
    if (this.level < SCALES.length - 1) return void this.level++
    // Frames that the clock cut short may have gained without showing it.
    const cut = this.fromTime > capFrame(SPELL) * USEFUL
    if (cut || this.fromLevel === this.level || time < this.fromTime * USEFUL) this.fromLevel = this.level
    else {
      this.level = this.fromLevel
      this.unavoidable = this.fromTime
      this.slowSpells = 0
    }
  }

  private raise(): void {
    // The step before this one has held.
    if (this.probation > 0) this.patience = FAST_SPELLS
    this.level--
    this.fastSpells = 0
    this.probation = PROBATION
  }
}
