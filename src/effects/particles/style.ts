import { Box3, Color, MathUtils, Vector3 } from 'three'
import { readPoint } from '../../math/point.js'
import { readScale } from '../../scene/placement.js'
import { least, most } from './read-settings.js'
import type { OverLife, Settings } from './settings.js'

/** A list over life is resampled to this many steps, which keeps the corners of a list of up to five, or of 7, 9 or 13. */
export const STEPS = 24
export const COLOR_TEXEL = 6
export const SIZE_TEXEL = COLOR_TEXEL + STEPS + 1
export const STYLE_TEXELS = SIZE_TEXEL + STEPS
/** Below this, drag counts as none; the formula divides by it. Per second. */
export const LEAST_DRAG = 1e-2
/** A flame's sprite is this many times as tall as it is wide. */
export const FLAME_HEIGHT = 1.5

const SHAPES = ['point', 'sphere', 'box', 'cone']
const listOf = <T>(value: OverLife<T>): readonly T[] => (Array.isArray(value) ? value : [value]) as readonly T[]

function sample(keys: readonly number[], step: number): number {
  const at = (step / STEPS) * (keys.length - 1)
  return MathUtils.lerp(keys[Math.floor(at)], keys[Math.ceil(at)], at % 1)
}

/**
 * How an emitter's particles move and look, as one row of texels.
 *
 * | Texel | Holds |
 * |---|---|
 * | 0 | least and most life, least and most speed |
 * | 1 | spread, drag, turbulence, stretch |
 * | 2 | gravity, seed |
 * | 3 | the shape's half extents, its kind |
 * | 4 | columns, rows, frame rate (0 over life, -1 random), spin |
 * | 5 | how much it covers, softness, size variation |
 * | then | colour and opacity at each step; the size at each step and the next |
 */
export class Style {
  readonly row = new Float32Array(STYLE_TEXELS * 4)
  readonly longestLife: number
  /** Holds all of every particle, relative to where it was sent from, at a scale of 1. */
  readonly reach = new Box3()

  constructor(
    readonly settings: Settings,
    seed: number,
  ) {
    const { life, speed, spread, drag, turbulence, stretch, shape, blending, map, sizeVariation } = settings
    const gravity =
      typeof settings.gravity === 'number'
        ? new Vector3(0, -settings.gravity, 0)
        : readPoint(settings.gravity, new Vector3())
    const extents = readScale(shape === 'point' ? 0 : settings.shapeSize, new Vector3()).multiplyScalar(0.5)
    const [frames, frameRate] = map ? [settings.frames, settings.frameRate] : [[2, 2], 'random']
    const sizes = listOf(settings.size)
    const colors = listOf(settings.color).map((each) => new Color(each).multiplyScalar(settings.intensity))
    const channels = [
      colors.map(({ r }) => r),
      colors.map(({ g }) => g),
      colors.map(({ b }) => b),
      listOf(settings.opacity),
    ]
    const steps = Array.from({ length: STEPS + 1 }, (_, step) => step)
    this.row.set(
      [
        [least(life), most(life), least(speed), most(speed)],
        [Math.min(spread, Math.PI), drag, turbulence, stretch],
        [...gravity, seed],
        [...extents, SHAPES.indexOf(shape)],
        [...frames, typeof frameRate === 'number' ? frameRate : frameRate === 'life' ? 0 : -1, settings.spin],
        [typeof blending === 'number' ? blending : Number(blending === 'normal'), settings.softness, sizeVariation, 0],
        ...steps.map((step) => channels.map((keys) => sample(keys, step))),
        ...steps.slice(1).map((step) => [sample(sizes, step - 1), sample(sizes, step), 0, 0]),
      ].flat(),
    )

    const time = (this.longestLife = most(life))
    const coasted = drag < LEAST_DRAG ? time : (1 - Math.exp(-drag * time)) / drag
    const fallen = drag < LEAST_DRAG ? (time * time) / 2 : (time - coasted) / drag
    const fastest = Math.max(most(speed), -least(speed))
    const sprite =
      Math.max(...sizes) * (1 + sizeVariation) * FLAME_HEIGHT + stretch * (fastest + gravity.length() * coasted)
    const radius = extents.length() + fastest * coasted + turbulence * time * Math.sqrt(3) + sprite
    this.reach.setFromPoints([new Vector3(), gravity.multiplyScalar(fallen)]).expandByScalar(radius)
  }
}
