import { fields, isAmount } from '../formats/fields.js'
import { is, type Shaped } from '../formats/shape.js'

export const TRACK = fields({
  clip: is.string,
  time: is.number,
  speed: is.number,
  loop: is.boolean,
  synced: is.boolean,
  weight: is.number,
  goal: isAmount,
  current: is.boolean,
  started: is.boolean,
  ended: is.boolean,
})

export const savedAnimation = is.object({
  tracks: is.list(TRACK.shape),
  fade: isAmount,
  events: is.list(is.object({ name: is.string, time: is.number, clip: is.optional(is.string) })),
  /** The `animation` prop as JSON. Only another one replaces what is playing. */
  prop: is.string,
  /** What chose the clips: the prop, the prop and then `setWeight`, or a call of `play`. */
  by: is.oneOf('prop', 'weights', 'call'),
  clip: is.optional(is.string),
  sync: is.optional((value, place) => (Array.isArray(value) ? is.list(is.string) : is.boolean)(value, place)),
  fresh: is.boolean,
  /** Whether callbacks that `play` was given had more to hear. */
  awaited: is.optional(is.boolean),
})

export type SavedAnimation = Shaped<typeof savedAnimation>
