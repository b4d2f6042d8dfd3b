import { capFrame } from '../../src/kernel/clock.js'
import type { Engine } from '../../src/kernel/engine.js'
import { Stage } from '../../src/scene/stage.js'

/** The tasks that change only how a level looks. No other ticks while it is edited. */
const FOR_SHOW = new Set(['particles', 'sky', 'animation'])
/** Shadows and reflections catch up over several frames. */
const FRAMES_AFTER_CHANGE = 6
/** In seconds: between the frames of fire and flicker, and from the last sign of a user to when they stop. */
const LIVELY_INTERVAL = 1 / 31
const ATTENTION = 20

/** Draws a level that is being edited only when there is something new to see. */
export class Pacing {
  /** Whether the level has something that moves by itself. */
  lively = false
  /** While true nothing is drawn. */
  covered = false
  private owed = FRAMES_AFTER_CHANGE
  private loading = false
  private sinceFrame = 0
  private sinceUser = 0

  constructor(private readonly engine: Engine) {
    engine.editing = true
    engine.tasks.tickOnly((task) => FOR_SHOW.has(task.name))
    engine.system(Stage).restored.add(this.invalidate)
  }

  readonly invalidate = (): void => {
    this.owed = this.engine.manual ? 1 : FRAMES_AFTER_CHANGE
    this.sinceUser = 0
  }

  /** Someone is at the keyboard or the mouse. */
  readonly attend = (): void => void (this.sinceUser = 0)

  /** Call it once for each frame of the display. Whoever has made the engine manual decides how its time passes. */
  pass(seconds: number): void {
    const { engine } = this
    if (this.covered || !engine.ready) return
    if (this.loading && !engine.loading.pending) this.invalidate()
    this.loading = engine.loading.pending
    this.sinceUser += seconds
    const moving = this.lively && !engine.manual && !engine.paused && this.sinceUser < ATTENTION
    this.sinceFrame = moving ? this.sinceFrame + seconds : 0
    if (this.owed === 0 && this.sinceFrame < LIVELY_INTERVAL) return
    this.owed = Math.max(0, this.owed - 1)
    engine.advance(capFrame(this.sinceFrame))
    this.sinceFrame = 0
  }
}
