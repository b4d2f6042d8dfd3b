import type { TextureSource } from '../../render/material-description.js'
import type { EmitterObject } from './emitter.js'

/** What emitters must have in common to share a draw call. Colour, size, motion and blending may all differ. */
export interface Look {
  readonly sprite: 'glow' | 'flame' | 'puff' | 'map'
  readonly map: TextureSource | undefined
  readonly lit: boolean
  readonly cohortSize: number
}

export function lookOf({ style: { settings }, cohorts }: EmitterObject): Look {
  const { map, sprite, lit } = settings
  return { sprite: map ? 'map' : sprite, map, lit, cohortSize: cohorts.size }
}

export function lookKey({ sprite, map = '', lit, cohortSize }: Look): string {
  return `${sprite} ${lit} ${cohortSize} ${typeof map === 'string' ? map : map.uuid}`
}
