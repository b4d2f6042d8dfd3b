import type { ColorRepresentation } from 'three'
import type { Point } from '../../math/point.js'
import type { TextureSource } from '../../render/material-description.js'

/** One value, or the least and the most. */
export type Range = number | readonly [number, number]
/** One value, or a list of them spread evenly over a particle's life. */
export type OverLife<T> = T | readonly T[]

export interface EmitterSettings {
  /** Particles per second. Default 60. */
  rate?: number
  /** Particles sent out at once when it starts, and by `burst()` with no count. Default 0. */
  burst?: number
  /** How long a particle lives, in seconds: a value or `[least, most]`. Default `[1, 1.6]`. */
  life?: Range
  /** How fast it sets off, in metres per second: a value or `[least, most]`. Default `[1, 1.6]`. */
  speed?: Range
  /** The half-angle of the cone round its local +Y, in radians; π is all round. Default 0.35. */
  spread?: number
  /** A downward acceleration, or a vector in the world, in metres per second squared. Default 0. */
  gravity?: number | Point
  /** How fast the air slows it, per second. Default 0. */
  drag?: number
  /** How fast eddies carry it aside, in metres per second. Default 0. */
  turbulence?: number
  /** Where particles start. A `cone` fans them out from a disc. Default `point`. */
  shape?: 'point' | 'sphere' | 'box' | 'cone'
  /** The shape's full extents, in metres: one number for all, or three. Default 1. */
  shapeSize?: number | Point
  /** A particle's width in metres: a value, or a list over life. Default 0.12. */
  size?: OverLife<number>
  /** How far one particle's size strays from another's, as a share of it. Default 0. */
  sizeVariation?: number
  /** A colour, or a list over life. Default gold to orange. */
  color?: OverLife<ColorRepresentation>
  /** Multiplies the colour; above 1 it glows. Default 1. */
  intensity?: number
  /** From 0 to 1: a value, or a list over life. Default `[1, 1, 0]`. */
  opacity?: OverLife<number>
  /** `additive` only brightens and `normal` covers what is behind; a number from 0 to 1 is between the two. Default `additive`. */
  blending?: 'additive' | 'normal' | number
  /** What is drawn when there is no `map`: a soft dot, a flame of 3D noise, or a puff. Default `glow`. */
  sprite?: 'glow' | 'flame' | 'puff'
  /** An image for the particles: a URL or a Texture. */
  map?: TextureSource
  /** Makes `map` a sprite sheet of `[columns, rows]`, read from the top left. Default `[1, 1]`. */
  frames?: readonly [number, number]
  /** The sheet's frames per second, or `life` to play it once over a life, or `random` for one still each. Default `life`. */
  frameRate?: number | 'life' | 'random'
  /** Whether it takes the scene's light. Default false. */
  lit?: boolean
  /** The fastest that a sprite turns, either way, in radians per second. With 0 they stand upright. Default 0. */
  spin?: number
  /** Draws it as a streak of this many seconds of its path. Default 0. */
  stretch?: number
  /** Over what depth it fades where it meets geometry, as a share of its size. Default 0.5. */
  softness?: number
}

export type Settings = Required<Omit<EmitterSettings, 'map'>> & Pick<EmitterSettings, 'map'>

export const DEFAULTS: Settings = {
  rate: 60,
  burst: 0,
  life: [1, 1.6],
  speed: [1, 1.6],
  spread: 0.35,
  gravity: 0,
  drag: 0,
  turbulence: 0,
  shape: 'point',
  shapeSize: 1,
  size: 0.12,
  sizeVariation: 0,
  color: ['#ffe9a8', '#ff8a30'],
  intensity: 1,
  opacity: [1, 1, 0],
  blending: 'additive',
  sprite: 'glow',
  frames: [1, 1],
  frameRate: 'life',
  lit: false,
  spin: 0,
  stretch: 0,
  softness: 0.5,
}
