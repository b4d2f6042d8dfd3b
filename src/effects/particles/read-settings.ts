import { describe } from '../../formats/describe.js'
import { suggest } from '../../formats/near-names.js'
import { isPoint } from '../../math/point.js'
import { image } from '../../render/material-description.js'
import { amount, flag, readProps, rule, share, tint, within, type Report, type Rule } from '../../scene/prop-rules.js'
import { PRESETS, type EmitterPreset } from './presets.js'
import { DEFAULTS, type EmitterSettings, type Range, type Settings } from './settings.js'

/** The most particles that one emitter has alive. */
export const MOST_PARTICLES = 1_000_000

type Check = (value: unknown) => boolean

const inside =
  (least: number, most?: number): Check =>
  (value) =>
    within(value, least, most)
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
const color = tint()
const lasting = inside(1e-3, 3600)

const RULES: Record<keyof EmitterSettings, Rule> = {
  rate: amount(),
  burst: rule(undefined, `a count from 0 to ${MOST_PARTICLES}`, inside(0, MOST_PARTICLES)),
  life: rule(undefined, 'seconds, above 0 and up to 3600, or [least, most]', either(lasting, pair(lasting))),
  speed: rule(undefined, 'metres per second, or [least, most]', either(Number.isFinite, pair(Number.isFinite))),
  spread: rule(undefined, 'radians, from 0 to π', inside(0, Math.PI + 1e-2)),
  gravity: rule(undefined, 'a finite number, or three', either(Number.isFinite, isPoint)),
  drag: amount(),
  turbulence: amount(),
  shape: rule(undefined, 'point, sphere, box or cone', word('point', 'sphere', 'box', 'cone')),
  shapeSize: rule(undefined, 'one length, or three', either(inside(0), isPoint)),
  size: rule(undefined, 'metres, or a list of them', list(inside(0))),
  sizeVariation: share(),
  color: rule(
    undefined,
    'a CSS colour, a hex number, a Color, or a list of them',
    list((value) => !Array.isArray(value) && color.read(value) !== undefined),
  ),
  intensity: amount(),
  opacity: rule(undefined, 'a number from 0 to 1, or a list of them', list(inside(0, 1))),
  blending: rule(
    undefined,
    'additive, normal, or a number from 0 to 1',
    either(word('additive', 'normal'), inside(0, 1)),
  ),
  sprite: rule(undefined, 'glow, flame or puff', word('glow', 'flame', 'puff')),
  map: image,
  frames: rule(
    undefined,
    '[columns, rows] in whole numbers',
    pair((value) => Number.isInteger(value) && inside(1)(value)),
  ),
  frameRate: rule(undefined, 'frames per second, life or random', either(word('life', 'random'), inside(1e-3))),
  lit: flag(),
  spin: amount(),
  stretch: amount(),
  softness: amount(),
}

export const least = (range: Range): number => (typeof range === 'number' ? range : Math.min(...range))
export const most = (range: Range): number => (typeof range === 'number' ? range : Math.max(...range))

/** A preset with its overrides. One that is wrong is reported and left out. */
export function readSettings(props: EmitterSettings & { preset?: EmitterPreset }, report: Report): Settings {
  const { preset } = props
  const known = preset !== undefined && Object.hasOwn(PRESETS, preset)
  if (preset !== undefined && !known)
    report(`preset ${describe(preset)}. ${suggest(String(preset), Object.keys(PRESETS))}`)
  const settings: Settings = { ...DEFAULTS, ...(known && (PRESETS[preset] as EmitterSettings)) }
  // The default gold would stain the game's own image.
  if (props.map && !known) settings.color = 'white'
  const given = Object.entries(props).filter(([, value]) => value !== null)
  Object.assign(settings, readProps(RULES, Object.fromEntries(given), report))
  const fastest = MOST_PARTICLES / most(settings.life)
  if (settings.rate > fastest)
    report(`rate ${settings.rate}, which would keep more than ${MOST_PARTICLES} particles alive. Lower rate or life.`)
  settings.rate = Math.min(settings.rate, fastest)
  return settings
}
