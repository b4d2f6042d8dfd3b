import { Color, Vector3, type ColorRepresentation } from 'three'
import { describe } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'
import { isPoint, readPoint, type Point } from '../math/point.js'
import { isTexture } from '../memory/sizes.js'
import type { TextureSource } from '../render/material-description.js'
import { DEFAULT_FLICKER, type Flicker } from './flicker.js'
import { LIGHT_TYPES, type LightObject, type LightType } from './light-node.js'

export interface LightSettings {
  /** `omni` shines all round, `spot` in a cone, `projector` through a slide, `sun` in parallel rays, and `ambient` evenly. Default `omni`. */
  type?: LightType
  /** A CSS colour, a hex number, a Color, or linear `[r, g, b]`. Default white. */
  color?: ColorRepresentation | readonly [number, number, number]
  /** As in three: candela for an omni or a spot, and lux for a sun or an ambient light. Default 1. */
  intensity?: number
  /** How far an omni or a spot reaches, in metres. Default 0, which is unlimited and costs every pixel. For a sun, how far its shadow reaches: 60 if 0. */
  range?: number
  /** The power of distance by which an omni or a spot dims. Default 2, as real light does. */
  decay?: number
  /** From a spot's axis to the edge of its cone, or from a projector's to the top of its slide, in radians, up to π/2. Default π/3. */
  angle?: number
  /** The share of a spot's cone over which it fades to the edge, from 0 to 1. Default 0. */
  penumbra?: number
  /** What a spot or a sun points at, in the same space as `position`. Default `[0, 0, 0]`. */
  target?: Point
  /** Wavers like a flame: `true`, or `{ amount, speed }`. Default false. */
  flicker?: boolean | Flicker
  /** Casts shadows: soft ones with `true`, and sharp shadow volumes with `"stencil"`. Default false. */
  shadow?: boolean | 'stencil'
  /** A projector's slide: an image's URL, or a Texture. */
  map?: TextureSource
}

type Report = (fault: string) => void
type Limits = readonly [fallback: number, min: number, max: number, wanted: string]

const NUMBERS = {
  intensity: [1, -Number.MAX_VALUE, Number.MAX_VALUE, 'a finite number'],
  range: [0, 0, Infinity, 'metres, or 0 for unlimited'],
  decay: [2, 0, Number.MAX_VALUE, 'a number of 0 or more'],
  angle: [Math.PI / 3, 0, Math.PI / 2 + 1e-3, 'radians, from 0 to π/2'],
  penumbra: [0, 0, 1, 'a number from 0 to 1'],
} satisfies Record<string, Limits>
const NUMBER_NAMES = Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]
const AMOUNT: Limits = [DEFAULT_FLICKER.amount, 0, 1, 'a number from 0 to 1']
const SPEED: Limits = [DEFAULT_FLICKER.speed, 0, Number.MAX_VALUE, 'a number of 0 or more']

const color = new Color()
const target = new Vector3()

/**
 * Applies each setting only when its value changes, so that a render does not undo what a tick has set.
 * A bad one is reported, and its default is used.
 */
export class LightConfiguration {
  private readonly last: Record<string, unknown> = {}
  private readonly color = new Color(1, 1, 1)
  private readonly target = new Vector3()

  apply(light: LightObject, settings: LightSettings, report: Report): void {
    if ('distance' in settings) report('"distance", which is what three calls "range". Rename it.')
    if ('castShadow' in settings) report('"castShadow", which is what three calls "shadow". Rename it.')
    const kind = readType(settings.type, report)
    if (this.changed('type', kind)) light.kind = kind
    for (const name of NUMBER_NAMES) {
      const value = readNumber(name, settings[name], NUMBERS[name], report)
      if (this.changed(name, value)) light[name] = value
    }
    if (!readColor(settings.color, report).equals(this.color)) light.color.copy(this.color.copy(color))
    if (!readTarget(settings.target, report).equals(this.target)) light.target.copy(this.target.copy(target))
    const { amount, speed } = readFlicker(settings.flicker, report)
    if (this.changed('amount', amount)) light.flicker.amount = amount
    if (this.changed('speed', speed)) light.flicker.speed = speed
    const shadow = readShadow(settings.shadow, kind, report)
    if (this.changed('shadow', shadow)) light.shadow = shadow
    light.loadShadows()
    const map = readMap(settings.map, kind, report)
    if (this.changed('map', map)) light.map = map
    light.loadSlide()
  }

  private changed(name: string, value: unknown): boolean {
    if (this.last[name] === value) return false
    this.last[name] = value
    return true
  }
}

function readType(type: LightType = 'omni', report: Report): LightType {
  if (LIGHT_TYPES.includes(type)) return type
  report(`type ${describe(type)}. ${suggest(describe(type).replaceAll('"', ''), LIGHT_TYPES)}`)
  return 'omni'
}

function readNumber(name: string, value: unknown, [fallback, min, max, wanted]: Limits, report: Report): number {
  if (typeof value === 'number' && value >= min && value <= max) return value
  if (value !== undefined) report(`${name} ${describe(value)}. Give ${wanted}.`)
  return fallback
}

function readColor(value: LightSettings['color'] = 0xffffff, report: Report): Color {
  // three leaves a colour as it was when it cannot read the new one.
  color.setScalar(NaN)
  if (Array.isArray(value)) color.fromArray(value)
  else if (typeof value === 'string') {
    if (/^#|\(/.test(value) || Object.hasOwn(Color.NAMES, value.toLowerCase())) color.setStyle(value)
  } else if (!Number.isNaN(value)) color.set(value as ColorRepresentation)
  if (Number.isFinite(color.r + color.g + color.b)) return color
  report(`color ${describe(value)}. Give a CSS colour, a hex number, a Color or [r, g, b].`)
  return color.setScalar(1)
}

function readTarget(value: Point | undefined, report: Report): Vector3 {
  if (isPoint(value)) return readPoint(value, target)
  if (value !== undefined) report(`target ${describe(value)}. Give three finite numbers.`)
  return target.setScalar(0)
}

function readFlicker(value: LightSettings['flicker'], report: Report): Required<Flicker> {
  if (value === true) return DEFAULT_FLICKER
  if (value && typeof value === 'object') {
    return {
      amount: readNumber('flicker.amount', value.amount, AMOUNT, report),
      speed: readNumber('flicker.speed', value.speed, SPEED, report),
    }
  }
  if (value) report(`flicker ${describe(value)}. Give true, or { amount, speed }.`)
  return { ...DEFAULT_FLICKER, amount: 0 }
}

function readShadow(value: LightSettings['shadow'], kind: LightType, report: Report): boolean | 'stencil' {
  if (!value) return false
  if (kind === 'ambient') report('shadow, but an ambient light comes from everywhere and casts none. Remove it.')
  else if (value === true || value === 'stencil') return value
  else report(`shadow ${describe(value)}. Give true or "stencil".`)
  return false
}

function readMap(value: LightSettings['map'], kind: LightType, report: Report): TextureSource | null {
  if (value && typeof value !== 'string' && !isTexture(value))
    report(`map ${describe(value)}. Give a URL or a Texture.`)
  else if (value && kind !== 'projector') report('a map, which only a projector throws. Set type="projector".')
  else return value || null
  return null
}
