import type { LightObject } from '../light-node.js'
import type { SurveyedLight } from './survey.js'

/** One light may be dimmed or brightened this many times more than its neighbour before their shadows count as wrong. */
const TOLERANCE = 4

const overlap = ({ reach: a }: SurveyedLight, { reach: b }: SurveyedLight): boolean =>
  a.position.distanceTo(b.position) < a.radius + b.radius

/**
 * A texel holds one shadow for the sum of its lights, which is right only while they keep the proportions that they
 * were baked in. This watches those proportions.
 */
export class Balance {
  private readonly lights: readonly SurveyedLight[]
  /** Each light's intensity, without flicker, as a share of what was baked. */
  private readonly levels: Float64Array
  private readonly earlier: Float64Array
  private told = false

  /** `onUpset` is called at most once, with the light that has changed more and one that it overlaps. */
  constructor(
    lights: readonly SurveyedLight[],
    private readonly onUpset: (light: LightObject, other: LightObject) => void,
  ) {
    this.lights = lights.filter(({ bounceOnly }) => !bounceOnly)
    this.levels = new Float64Array(this.lights.length).fill(1)
    this.earlier = this.levels.slice()
  }

  review(): void {
    if (this.told) return
    const { lights, levels, earlier } = this
    let least = Infinity
    let most = 0
    for (let i = 0; i < lights.length; i++) {
      const { light, intensity } = lights[i]
      earlier[i] = levels[i]
      levels[i] = light.shown ? Math.abs(light.intensity / intensity) : 0
      least = Math.min(least, levels[i])
      most = Math.max(most, levels[i])
    }
    if (most <= least * TOLERANCE) return
    for (let i = 0; i < lights.length; i++) {
      if (levels[i] === earlier[i]) continue
      for (let j = 0; j < lights.length; j++) {
        const apart = levels[i] > levels[j] * TOLERANCE || levels[j] > levels[i] * TOLERANCE
        if (!apart || !overlap(lights[i], lights[j])) continue
        const [changed, other] = Math.abs(Math.log(levels[i])) >= Math.abs(Math.log(levels[j])) ? [i, j] : [j, i]
        this.told = true
        return this.onUpset(lights[changed].light, lights[other].light)
      }
    }
  }
}
