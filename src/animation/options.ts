import type { AnimationOptions, ClipEvent } from '../contracts/animation.js'
import { describe } from '../formats/describe.js'
import { finite, flag, readProps, rule, text, within, type Report, type Rule } from '../scene/prop-rules.js'
import { reportUnknown } from '../scene/unknown-options.js'

/** In seconds. */
export const FADE = 0.2

const isAmount = (value: unknown): boolean => within(value, 0)
const isText = (value: unknown): boolean => typeof value === 'string'
const isEvent = (event: ClipEvent | null): boolean => isText(event?.name) && isAmount(event?.time)
const seconds = rule(undefined, '0 or more seconds', isAmount)
const callback = rule(undefined, 'a function', (value) => typeof value === 'function')

const RULES: Record<keyof AnimationOptions, Rule> = {
  clip: text("a clip's name"),
  blend: rule(
    undefined,
    'clips with weights of 0 or more, such as { Walk: 0.7, Run: 0.3 }',
    (value) => typeof value === 'object' && !Array.isArray(value) && Object.values(value!).every(isAmount),
  ),
  loop: flag(),
  speed: finite(),
  fade: seconds,
  time: seconds,
  sync: rule(
    undefined,
    'true, false or a list of clips',
    (value) => typeof value === 'boolean' || (Array.isArray(value) && value.every(isText)),
  ),
  events: rule(
    undefined,
    'a list such as [{ name: "step", time: 0.4 }]',
    (value) => Array.isArray(value) && value.every(isEvent),
  ),
  onEvent: callback,
  onEnd: callback,
}

/** What is wrong with the value of one option, as the end of a sentence, if anything is. */
export function optionFault(key: keyof AnimationOptions, value: unknown): string | undefined {
  const each = RULES[key]
  return each.read(value) === undefined
    ? `an animation with ${key} ${describe(value)}. ${each.advice(value)}`
    : undefined
}

/** The options that are sound. The rest are reported, and take their defaults. */
export function readOptions(given: unknown, report: Report): AnimationOptions {
  if (!given) return {}
  if (typeof given === 'string') return { clip: given }
  if (typeof given !== 'object' || Array.isArray(given)) {
    report(`animation ${describe(given)}. Give a clip's name, or an object such as { clip: "Walk" }.`)
    return {}
  }
  const present = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null))
  const complain: Report = (fault) => report(`an animation with ${fault}`)
  reportUnknown(RULES, present, complain)
  const options = readProps<AnimationOptions>(RULES, present, complain)
  if (options.clip !== undefined && options.blend) complain('both clip and blend. Keep one.')
  return options
}

/** The clips that options name, with their weights. */
export const weightsOf = ({ clip, blend }: AnimationOptions): [string, number][] =>
  blend ? Object.entries(blend) : clip ? [[clip, 1]] : []
