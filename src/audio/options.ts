import type { NameOrObject } from '../contracts/rays.js'
import { describe } from '../formats/describe.js'
import type { Log } from '../kernel/log.js'
import type { Point } from '../math/point.js'
import { isObjectOrRef } from '../scene/object-or-ref.js'
import {
  amount,
  flag,
  point,
  positive,
  readProps,
  reportTo,
  rule,
  text,
  within,
  type Rule,
} from '../scene/prop-rules.js'

export interface SoundSettings {
  /** A factor on the file's amplitude. Default 1. */
  volume?: number
  /** A factor on how fast it plays, and so on its pitch. Default 1. */
  speed?: number
  /** Whether it repeats until it is stopped. Default false. */
  loop?: boolean
  /** The volume group that it belongs to. Default `effects`. */
  group?: string
  /** How far a positional sound keeps its full volume, in metres. At twice that it has half. Default 2. */
  distance?: number
  /** How far a positional sound is heard at all, in metres. Default 50. */
  range?: number
  /** Seconds over which it rises from silence. Default 0. */
  fadeIn?: number
  /** Seconds over which it dies away, when it is stopped or nears its end. Default 0. */
  fadeOut?: number
  /** Where in the file it begins, in seconds. Default 0. */
  time?: number
  /** Whether it plays through a pause and ignores the time scale, as menus and music do. Default false. */
  whilePaused?: boolean
  /** Called in the tick in which it reaches its end. Not called when it is stopped. */
  onEnd?: () => void
}

export interface PlayOptions extends SoundSettings {
  /** Where it comes from, in world metres. With neither this nor `follow` it is a background sound. */
  position?: Point
  /** What it comes from, and moves with: a name, an object or a ref. It is looked up at each play. */
  follow?: NameOrObject | null
}

export interface SoundOptions extends PlayOptions {
  /** How many plays may overlap. One more stops the oldest. Default 8. */
  voices?: number
}

const unlimited = rule(undefined, 'a number above 0', (value) => within(value, Number.MIN_VALUE, Infinity))

const RULES: Record<keyof SoundOptions, Rule> = {
  loop: flag(),
  whilePaused: flag(),
  onEnd: rule(undefined, 'a function', (value) => typeof value === 'function'),
  volume: amount(),
  fadeIn: amount(),
  fadeOut: amount(),
  time: amount(),
  speed: positive(),
  distance: positive(),
  range: unlimited,
  voices: unlimited,
  position: point(),
  follow: rule(
    undefined,
    'a name, an object or a ref',
    (value) => typeof value === 'string' || value === null || isObjectOrRef(value),
  ),
  group: text('a name'),
}

/** A copy without the options that are undefined or wrong. Each wrong one is logged, once. */
export function checked(options: SoundOptions, src: string, log: Log): SoundOptions {
  return readProps(RULES, options, reportTo(log, `The sound ${describe(src)}`))
}
