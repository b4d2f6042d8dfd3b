import { describe } from '../../formats/describe.js'
import { amount, oneOf, readProps, rule, within, type Report } from '../../scene/prop-rules.js'
import { reportUnknown } from '../../scene/unknown-options.js'

const UPDATES = ['once', 'moved', 'demand', 'always'] as const
/** In pixels. */
const SMALLEST = 16
const LARGEST = 2048

export interface ReflectOptions {
  /** The side of each face of the cube map in pixels, from 16 to 2048. Default 256. */
  size?: number
  /** Multiplies the reflection. Default 1. */
  intensity?: number
  /** When the map is drawn again: never, when the actor has moved, on `redrawReflection()`, or all the time. Default `moved`. */
  update?: (typeof UPDATES)[number]
}

export type ReflectSettings = Required<ReflectOptions>

const RULES = {
  size: rule(
    256,
    `a whole number of pixels from ${SMALLEST} to ${LARGEST}`,
    (size) => Number.isInteger(size) && within(size, SMALLEST, LARGEST),
  ),
  intensity: amount(1),
  update: oneOf('moved', UPDATES),
}

/** Checks the `reflect` prop. A bad field is reported, and its default is used. */
export function readReflect(prop: true | number | ReflectOptions, report: Report): ReflectSettings {
  let options: ReflectOptions = {}
  if (typeof prop === 'object') options = prop
  else if (typeof prop === 'number') options = { intensity: prop }
  else if (prop !== true) report(`reflect ${describe(prop)}. Give true, an intensity, or { size, intensity, update }.`)
  reportUnknown(RULES, options, (fault) => report(`reflect with ${fault}`))
  return readProps(RULES, options, (fault) => report(`reflect ${fault}`))
}
