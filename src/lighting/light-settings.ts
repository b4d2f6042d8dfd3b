import { Color, Vector3 } from 'three'
import { describe } from '../formats/describe.js'
import type { Point } from '../math/point.js'
import { isTexture } from '../memory/sizes.js'
import type { TextureSource } from '../render/material-description.js'
import {
  amount,
  finite,
  oneOf,
  readProp,
  readProps,
  rule,
  share,
  tint,
  vector,
  within,
  type Report,
  type Tint,
} from '../scene/prop-rules.js'
import { DEFAULT_FLICKER, type Flicker } from './flicker.js'
import { LIGHT_TYPES, type LightObject, type LightType } from './light-node.js'

export interface LightSettings {
  /** `omni` shines all round, `spot` in a cone, `projector` through a slide, `sun` in parallel rays, and `ambient` evenly. Default `omni`. */
  type?: LightType
  /** A CSS colour, a hex number, a Color, or linear `[r, g, b]`. Default white. */
  color?: Tint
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

const NUMBERS = {
  intensity: finite(1),
  range: rule(0, 'metres, or 0 for unlimited', (value) => within(value, 0, Infinity)),
  decay: amount(2),
  angle: rule(Math.PI / 3, 'radians, from 0 to π/2', (value) => within(value, 0, Math.PI / 2 + 1e-3)),
  penumbra: share(0),
}
const NUMBER_NAMES = Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]
const TYPE = oneOf('omni', LIGHT_TYPES)
const COLOR = tint()
const TARGET = vector(new Vector3(), 'three finite numbers')
const FLICKER = { amount: share(DEFAULT_FLICKER.amount), speed: amount(DEFAULT_FLICKER.speed) }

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
    const kind = readProp('type', settings.type, TYPE, report)
    if (this.changed('type', kind)) light.kind = kind
    for (const name of NUMBER_NAMES) {
      const value = readProp(name, settings[name], NUMBERS[name], report)
      if (this.changed(name, value)) light[name] = value
    }
    const color = readProp('color', settings.color, COLOR, report)
    if (!color.equals(this.color)) light.color.copy(this.color.copy(color))
    const target = readProp('target', settings.target, TARGET, report)
    if (!target.equals(this.target)) light.target.copy(this.target.copy(target))
    const flicker = readFlicker(settings.flicker, report)
    if (this.changed('amount', flicker.amount)) light.flicker.amount = flicker.amount
    if (this.changed('speed', flicker.speed)) light.flicker.speed = flicker.speed
    const shadow = readShadow(settings.shadow, kind, report)
    if (this.changed('shadow', shadow)) light.shadow = shadow
    light.requestCode()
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

function readFlicker(value: LightSettings['flicker'], report: Report): Required<Flicker> {
  if (value === true) return DEFAULT_FLICKER
  if (value && typeof value === 'object') return readProps(FLICKER, value, (fault) => report(`flicker.${fault}`))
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
