import type { Engine } from '../../kernel/engine.js'
import { SceneNode } from '../../scene/node.js'
import { placeSeed } from '../../scene/place-seed.js'
import { Distortion } from './distortion.js'
import { readAmount, type Report } from './limits.js'

export interface HazeSettings {
  /** The radius of the hot air, in metres. `scale` stretches it. Default 1. */
  radius?: number
  /** How hard it bends, from 0 to about 1. Default 0.5. */
  strength?: number
  /** A factor on how fast the ripples rise. Default 1. */
  speed?: number
}

const DEFAULTS: Required<HazeSettings> = { radius: 1, strength: 0.5, speed: 1 }
const NAMES = Object.keys(DEFAULTS) as (keyof HazeSettings)[]

/** A ball of hot air. */
export class HeatHazeObject extends SceneNode {
  override readonly component: string = 'HeatHaze'
  radius = DEFAULTS.radius
  strength = DEFAULTS.strength
  /** @internal Keeps neighbours from rippling in step, in radians. */
  phase = 0
  private pace = DEFAULTS.speed
  private readonly given = { ...DEFAULTS }

  /** A change carries on from the ripples as they are. */
  get speed(): number {
    return this.pace
  }

  set speed(speed: number) {
    if (!Number.isFinite(speed)) return
    this.phase += (this.stage?.engine.time ?? 0) * (this.pace - speed)
    this.pace = speed
  }

  /** @internal Applies a setting only when it changes, so that a render does not undo what a tick has set. */
  configure(settings: HazeSettings, report: Report): void {
    for (const name of NAMES) {
      const value = readAmount(name, settings[name], DEFAULTS[name], report)
      if (value !== this.given[name]) this[name] = this.given[name] = value
    }
  }

  /** @internal */
  override mount(engine: Engine): void {
    super.mount(engine)
    this.phase = (placeSeed(engine, 'heat haze', this) / 2 ** 30) * 2 * Math.PI
    engine.system(Distortion).hazes.add(this)
  }

  /** @internal */
  override unmount(): void {
    this.stage?.engine.system(Distortion).hazes.delete(this)
    super.unmount()
  }
}
