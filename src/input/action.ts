import type { Engine } from '../kernel/engine.js'

/** The state of one input action, as ticks see it. */
export interface ActionState {
  /** Whether it is down. A tap between two ticks is down for the tick after it. */
  readonly held: boolean
  /** From 0 to 1. A key gives 0 or 1, and a stick what lies between. */
  readonly value: number
  /** Whether it went down at the start of this tick. */
  readonly pressed: boolean
}

export class Action implements ActionState {
  level = 0
  private pressedAt = -1
  private pressedLevel = 0

  constructor(private readonly engine: Engine) {}

  get value(): number {
    return this.level > 0 || !this.pressed ? this.level : this.pressedLevel
  }

  get held(): boolean {
    return this.value > 0
  }

  get pressed(): boolean {
    return this.pressedAt === this.engine.tick
  }

  /** Goes to a level with no edge, as a playback begins or a save is loaded. */
  reset(level: number): void {
    this.level = level
    this.pressedAt = -1
  }

  /** Returns the edge that the new level makes, if any. */
  set(level: number): 'press' | 'release' | undefined {
    const was = this.level > 0
    this.level = level
    if (was === level > 0) return undefined
    if (was) return 'release'
    // A press during a pause must not go off when play resumes.
    if (this.engine.loop.ticking) {
      this.pressedAt = this.engine.tick
      this.pressedLevel = level
    }
    return 'press'
  }
}
