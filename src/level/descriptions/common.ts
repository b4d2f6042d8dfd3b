import { prop } from './prop.js'

export const flag = prop.boolean()
export const text = prop.text()
export const words = prop.list(text)
export const color = prop.color()
/** Also linear `r g b`. */
export const tint = prop.either(color, prop.vector({ min: 0 }))
export const image = prop.path('image')

/** The `min` of what its component wants above 0. */
export const ABOVE_ZERO = 1e-6

export const factor = prop.number()
export const amount = prop.number({ min: 0 })
export const share = prop.number({ min: 0, max: 1 })
export const switchOrAmount = prop.either(flag, amount)
export const offset = prop.number({ unit: 'm' })
export const metres = prop.number({ unit: 'm', min: 0 })
export const positive = prop.number({ min: ABOVE_ZERO })
export const span = prop.number({ unit: 'm', min: ABOVE_ZERO })
export const seconds = prop.number({ unit: 's', min: 0 })
export const speed = prop.number({ unit: 'm/s', min: 0 })
export const perSecond = prop.number({ unit: '1/s', min: 0 })
export const point = prop.vector({ unit: 'm' })
export const extents = prop.either(metres, prop.vector({ unit: 'm', min: 0 }))
export const shadow = prop.either(flag, prop.choice('stencil'))

export const TRANSFORM = { position: point, rotation: prop.rotation(), scale: prop.either(factor, prop.vector()) }
export const NAMED = { name: text, tags: words, visible: flag }
export const NODE = { ...NAMED, ...TRANSFORM }
export const GROUPS = { collidesWith: words, ignores: words }
export const CHILDLESS = { children: false }
