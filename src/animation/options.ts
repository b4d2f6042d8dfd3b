import type { AnimationOptions, ClipEvent } from '../contracts/animation.js'
import { describe } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'

/** In seconds. */
export const FADE = 0.2

const isAmount = (value: unknown): boolean => Number.isFinite(value) && (value as number) >= 0
const isText = (value: unknown): boolean => typeof value === 'string'
const isFunction = (value: unknown): boolean => typeof value === 'function'
const isEvent = (event: ClipEvent | null): boolean => isText(event?.name) && isAmount(event?.time)

/** For each option, its test and the fix. */
const RULES: Record<keyof AnimationOptions, readonly [(value: unknown) => boolean, string]> = {
  clip: [isText, "a clip's name"],
  blend: [
    (value) => typeof value === 'object' && !Array.isArray(value) && Object.values(value!).every(isAmount),
    'clips with weights of 0 or more, such as { Walk: 0.7, Run: 0.3 }',
  ],
  loop: [(value) => typeof value === 'boolean', 'true or false'],
  speed: [Number.isFinite, 'a finite number'],
  fade: [isAmount, '0 or more seconds'],
  time: [isAmount, '0 or more seconds'],
  sync: [
    (value) => typeof value === 'boolean' || (Array.isArray(value) && value.every(isText)),
    'true, false or a list of clips',
  ],
  events: [(value) => Array.isArray(value) && value.every(isEvent), 'a list such as [{ name: "step", time: 0.4 }]'],
  onEvent: [isFunction, 'a function'],
  onEnd: [isFunction, 'a function'],
}

/** What is wrong with the value of one option, as the end of a sentence, if anything is. */
export function optionFault(key: keyof AnimationOptions, value: unknown): string | undefined {
  return RULES[key][0](value) ? undefined : `an animation with ${key} ${describe(value)}. Give ${RULES[key][1]}.`
}

/** The options that are sound. The rest are reported, and take their defaults. */
export function readOptions(given: unknown, report: (fault: string) => void): AnimationOptions {
  if (!given) return {}
  if (typeof given === 'string') return { clip: given }
  if (typeof given !== 'object' || Array.isArray(given)) {
    report(`animation ${describe(given)}. Give a clip's name, or an object such as { clip: "Walk" }.`)
    return {}
  }
  const options: Record<string, unknown> = {}
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined || value === null) continue
    const fault = Object.hasOwn(RULES, key)
      ? optionFault(key as keyof AnimationOptions, value)
      : `an animation with the unknown option ${describe(key)}. ${suggest(key, Object.keys(RULES))}`
    if (fault) report(fault)
    else options[key] = value
  }
  if (options.clip !== undefined && options.blend) report('an animation with both clip and blend. Keep one.')
  return options
}

/** The clips that options name, with their weights. */
export const weightsOf = ({ clip, blend }: AnimationOptions): [string, number][] =>
  blend ? Object.entries(blend) : clip ? [[clip, 1]] : []
