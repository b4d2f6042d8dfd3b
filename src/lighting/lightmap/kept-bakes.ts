import { changesSince, type LightmapBake } from './bake.js'
import { isNativeSun } from './fingerprint.js'
import { isInPlace, type Piece, type Survey, type SurveyedLight } from './survey.js'

/** The scene that a bake was shown on, without its parts, which may go. */
type Baseline = Omit<Survey, 'pieces' | 'receivers'>

interface Kept {
  readonly bake: LightmapBake
  readonly baseline?: Baseline
}

/** A bake, and the parts and lights to show it on. */
interface Fit {
  readonly bake: LightmapBake
  readonly survey: Survey
}

/** Finds all that was baked in a later scene. As while a bake is on show, there may be more, and lights may be dimmed or off. */
function findAgain(baseline: Baseline, found: Survey): Survey | undefined {
  const pieces: Piece[] = []
  // Both lists are in the order of their prints.
  for (const [i, print] of found.prints.entries())
    if (print === baseline.prints[pieces.length]) pieces.push(found.pieces[i])
  if (pieces.length < baseline.prints.length) return undefined
  const spare = new Set(found.lights.map(({ light }) => light))
  for (const { light } of baseline.lights) spare.delete(light)
  const lights: SurveyedLight[] = []
  for (const baked of baseline.lights) {
    const light = (baked.light.stage ? [baked.light] : [...spare]).find(
      (each) =>
        each.kind === baked.light.kind && isInPlace(each, baked.reach) && isNativeSun(each) === baked.bounceOnly,
    )
    if (!light) return undefined
    spare.delete(light)
    lights.push({ ...baked, light })
  }
  return { ...baseline, pieces, receivers: pieces.filter(({ receives }) => receives), lights }
}

/** A `<Lightmap>`'s first bake and its latest, which its scene may come to match again. */
export class KeptBakes {
  /** The latest comes first. */
  private kept: Kept[] = []

  /** `survey` is what it is shown on, if it is. */
  add(bake: LightmapBake, survey?: Survey): void {
    const baseline = survey && {
      prints: survey.prints,
      lights: survey.lights,
      ambient: survey.ambient,
      fingerprint: survey.fingerprint,
    }
    const at = this.kept.findIndex((each) => each.bake === bake)
    if (at >= 0) this.kept[at] = { bake, baseline }
    else this.kept = [{ bake, baseline }, ...this.kept.slice(-1)]
  }

  get isEmpty(): boolean {
    return this.kept.length === 0
  }

  clear(): void {
    this.kept = []
  }

  /** The one that was made of just this scene. */
  exactFit(found: Survey): Fit | undefined {
    const same = this.kept.find(({ bake }) => !changesSince(bake, found))
    return same && { bake: same.bake, survey: found }
  }

  /** Failing an exact one, the one that covers most of this scene. */
  bestFit(found: Survey): Fit | undefined {
    const fits = this.kept.flatMap(({ bake, baseline }) => {
      const survey = baseline && findAgain(baseline, found)
      return survey ? [{ bake, survey }] : []
    })
    return this.exactFit(found) ?? fits.toSorted((a, b) => b.survey.pieces.length - a.survey.pieces.length)[0]
  }
}
