import { describe } from '../../formats/describe.js'
import { suggest } from '../../formats/near-names.js'
import { isPoint } from '../../math/point.js'
import { isTexture } from '../../memory/sizes.js'
import { colorKey } from '../../render/material-description.js'
import { PRESETS, type EmitterPreset } from './presets.js'
import { DEFAULTS, type EmitterSettings, type Range, type Settings } from './settings.js'

/** The most particles that one emitter has alive. */
export const MOST_PARTICLES = 1_000_000

type Check = (value: unknown) => boolean
type Rule = readonly [wanted: string, holds: Check]

const within =
  (least: number, most = Number.MAX_VALUE): Check =>
  (value) =>
    typeof value === 'number' && value >= least && value <= most
const pair =
  (holds: Check): Check =>
  (value) =>
    Array.isArray(value) && value.length === 2 && value.every(holds)
const either =
  (a: Check, b: Check): Check =>
  (value) =>
    a(value) || b(value)
const list =
  (holds: Check): Check =>
  (value) =>
    Array.isArray(value) ? value.length > 0 && value.every(holds) : holds(value)
const word =
  (...words: string[]): Check =>
  (value) =>
    words.includes(value as string)
const AMOUNT: Rule = ['a number of 0 or more', within(0)]
const lasting = within(1e-3, 3600)

const RULES: Record<keyof EmitterSettings, Rule> = {
  rate: AMOUNT,
  burst: [`a count from 0 to ${MOST_PARTICLES}`, within(0, MOST_PARTICLES)],
  life: ['seconds, above 0 and up to 3600, or [least, most]', either(lasting, pair(lasting))],
  speed: ['metres per second, or [least, most]', either(Number.isFinite, pair(Number.isFinite))],
  spread: ['radians, from 0 to π', within(0, Math.PI + 1e-2)],
  gravity: ['a finite number, or three', either(Number.isFinite, isPoint)],
  drag: AMOUNT,
  turbulence: AMOUNT,
  shape: ['point, sphere, box or cone', word('point', 'sphere', 'box', 'cone')],
  shapeSize: ['one length, or three', either(within(0), isPoint)],
  size: ['metres, or a list of them', list(within(0))],
  sizeVariation: ['a number from 0 to 1', within(0, 1)],
  color: [
    'a CSS colour, a hex number, a Color, or a list of them',
    list((value) => value !== null && value !== undefined && colorKey(value) !== undefined),
  ],
  intensity: AMOUNT,
  opacity: ['a number from 0 to 1, or a list of them', list(within(0, 1))],
  blending: ['additive, normal, or a number from 0 to 1', either(word('additive', 'normal'), within(0, 1))],
  sprite: ['glow, flame or puff', word('glow', 'flame', 'puff')],
  map: ['a URL or a Texture', (value) => isTexture(value) || (typeof value === 'string' && value !== '')],
  frames: ['[columns, rows] in whole numbers', pair((value) => Number.isInteger(value) && within(1)(value))],
  frameRate: ['frames per second, life or random', either(word('life', 'random'), within(1e-3))],
  lit: ['true or false', (value) => typeof value === 'boolean'],
  spin: AMOUNT,
  stretch: AMOUNT,
  softness: AMOUNT,
}

export const least = (range: Range): number => (typeof range === 'number' ? range : Math.min(...range))
export const most = (range: Range): number => (typeof range === 'number' ? range : Math.max(...range))

/** A preset with its overrides. One that is wrong is reported and left out. */
export function readSettings(
  props: EmitterSettings & { preset?: EmitterPreset },
  report: (fault: string) => void,
): Settings {
  const { preset } = props
  const known = preset !== undefined && Object.hasOwn(PRESETS, preset)
  if (preset !== undefined && !known)
    report(`preset ${describe(preset)}. ${suggest(String(preset), Object.keys(PRESETS))}`)
  const settings: Settings = { ...DEFAULTS, ...(known && (PRESETS[preset] as EmitterSettings)) }
  // The default gold would stain the game's own image.
  if (props.map && !known) settings.color = 'white'
  for (const [name, [wanted, holds]] of Object.entries(RULES)) {
    const value = props[name as keyof EmitterSettings]
    if (value === undefined || value === null) continue
    if (holds(value)) Object.assign(settings, { [name]: value })
    else report(`${name} ${describe(value)}. Give ${wanted}.`)
  }
  const fastest = MOST_PARTICLES / most(settings.life)
  if (settings.rate > fastest)
    report(`rate ${settings.rate}, which would keep more than ${MOST_PARTICLES} particles alive. Lower rate or life.`)
  settings.rate = Math.min(settings.rate, fastest)
  return settings
}
