import type { Vector3 } from 'three'
import type { Source } from './source.js'

/** The most omni lights, spots and suns that shine at once, not counting those fading out. */
export const MAX_LIGHTS = 4096

/** Seconds that a light takes to fade in or out. */
const FADE_TIME = 0.5
/** A light that is on counts this many times over, so that two near equals do not keep changing places. */
const INCUMBENCY = 1.25

/** Keeps the lights within the limit by fading those that matter least. */
export class Budget {
  private ranking = new Float64Array(0)

  /** Moves each light's `fade` on by `seconds`. `importance` must be fresh if there are too many. */
  apply(sources: readonly Source[], seconds: number): void {
    const over = sources.length > MAX_LIGHTS
    const bar = over ? this.bar(sources) : -1
    let tiesAllowed = MAX_LIGHTS
    for (let i = 0; over && i < sources.length; i++) if (sources[i].importance > bar) tiesAllowed--

    const step = seconds / FADE_TIME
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
}

/** Sets a source's importance: roughly how much light it puts on the screen. `intensity` leaves out the flicker. */
export function rate(source: Source, intensity: number, eye: Vector3): void {
  const spread = source.decay === 0 && source.radius === Infinity ? 0 : source.position.distanceToSquared(eye)
  source.importance = (Math.abs(intensity) / (1 + spread)) * (source.fade > 0 ? INCUMBENCY : 1)
}
