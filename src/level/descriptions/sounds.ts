import { amount, CHILDLESS, flag, point, positive, seconds, span, text, words } from './common.js'
import { prop } from './prop.js'

export const SOUNDS = {
  Sound: {
    props: {
      name: text,
      tags: words,
      position: point,
      src: prop.required(prop.path('sound')),
      playing: flag,
      suspended: flag,
      positional: flag,
      volume: amount,
      speed: positive,
      loop: flag,
      group: text,
      distance: span,
      range: span,
      fadeIn: seconds,
      fadeOut: seconds,
      time: seconds,
      whilePaused: flag,
    },
    ...CHILDLESS,
  },
  SoundGroup: { props: { name: text, volume: amount, muted: flag }, ...CHILDLESS },
}
