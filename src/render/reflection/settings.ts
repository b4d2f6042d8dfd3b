import { describe } from '../../formats/describe.js'
import { suggest } from '../../formats/near-names.js'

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

const DEFAULTS: ReflectSettings = { size: 256, intensity: 1, update: 'moved' }

/** Checks the `reflect` prop. A bad field is reported, and its default is used. */
export function readReflect(prop: true | number | ReflectOptions, report: (fault: string) => void): ReflectSettings {
  if (prop === true) return DEFAULTS
  const options = typeof prop === 'number' ? { intensity: prop } : prop
  if (typeof options !== 'object') {
    report(`reflect ${describe(prop)}. Give true, an intensity, or { size, intensity, update }.`)
    return DEFAULTS
  }
  const fields = Object.keys(DEFAULTS)
  for (const key of Object.keys(options))
    if (!fields.includes(key)) report(`no reflect option ${describe(key)}. ${suggest(key, fields)}`)
  const field = <Key extends keyof ReflectSettings>(
    key: Key,
    good: (value: ReflectSettings[Key]) => boolean,
    fix: () => string,
  ): ReflectSettings[Key] => {
    const value = (options as ReflectSettings)[key] ?? DEFAULTS[key]
    if (good(value)) return value
    report(`reflect ${key} ${describe(value)}. ${fix()}`)
    return DEFAULTS[key]
  }
  return {
    size: field(
      'size',
      (size) => Number.isInteger(size) && size >= SMALLEST && size <= LARGEST,
      () => `Give a whole number of pixels from ${SMALLEST} to ${LARGEST}.`,
    ),
    intensity: field(
      'intensity',
      (intensity) => Number.isFinite(intensity) && intensity >= 0,
      () => 'Give a number of 0 or more.',
    ),
    update: field(
      'update',
      (update) => UPDATES.includes(update),
      () => suggest(String(options.update), UPDATES),
    ),
  }
}
