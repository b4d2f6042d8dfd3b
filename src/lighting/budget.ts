import { Vector3 } from 'three'
import type { Engine } from '../kernel/engine.js'
import { brightness } from './brightness.js'
import type { LightObject } from './light-node.js'
import type { Source } from './source.js'

/** The most omni lights, spots and suns that shine at once, not counting those fading out. */
export const MAX_LIGHTS = 4096

/** Seconds that a light takes to fade in or out. */
const FADE_TIME = 0.5
/** A light that is on counts this many times over, so that two near equals do not keep changing places. */
const INCUMBENCY = 1.25

const eye = new Vector3()

/** Keeps the lights within the limit by fading those that matter least. */
export class Budget {
  private ranking = new Float64Array(0)
  private lastTime = 0
  private warned = false

  constructor(private readonly engine: Engine) {}

  /** Moves on the `fade` of each source that asks to shine. `lights` are all that there are. */
  apply(sources: readonly Source[], lights: readonly LightObject[]): void {
    const { frameTime } = this.engine
    const over = sources.length > MAX_LIGHTS
    if (over) {
      this.rate(lights)
      this.warn(sources.length)
    }
    const bar = over ? this.bar(sources) : -1
    let tiesAllowed = MAX_LIGHTS
    for (let i = 0; over && i < sources.length; i++) if (sources[i].importance > bar) tiesAllowed--

    const step = Math.max(0, frameTime - this.lastTime) / FADE_TIME
    this.lastTime = frameTime
    for (let i = 0; i < sources.length; i++) {
      const source = sources[i]
      const wanted = !over || source.importance > bar || (source.importance === bar && tiesAllowed-- > 0)
      // A light that has just been switched on was not there to fade from.
      if (source.fade < 0) source.fade = wanted ? 1 : 0
      else source.fade = wanted ? Math.min(1, source.fade + step) : Math.max(0, source.fade - step)
    }
  }

  /** The importance of the last light that fits. */
  private bar(sources: readonly Source[]): number {
    if (this.ranking.length < sources.length) this.ranking = new Float64Array(Math.ceil(sources.length * 1.25))
    const ranking = this.ranking.fill(-1)
    for (let i = 0; i < sources.length; i++) ranking[i] = sources[i].importance
    return ranking.sort()[ranking.length - MAX_LIGHTS]
  }

  /** Sets each light's importance: roughly how much light it puts on the screen, flicker apart. */
  private rate(lights: readonly LightObject[]): void {
    eye.setFromMatrixPosition(this.engine.camera.matrixWorld)
    for (let i = 0; i < lights.length; i++) {
      const { source, intensity, color } = lights[i]
      const spread = source.decay === 0 && source.radius === Infinity ? 0 : source.position.distanceToSquared(eye)
      source.importance = (Math.abs(intensity * brightness(color)) / (1 + spread)) * (source.fade > 0 ? INCUMBENCY : 1)
    }
  }

  private warn(count: number): void {
    if (this.warned) return
    this.warned = true
    this.engine.log.warn(
      `${count} lights are on, and the limit is ${MAX_LIGHTS}, so the dimmest and farthest fade out. ` +
        'To choose which, hide or unmount the lights that are out of sight.',
    )
  }
}
