import type { Vector3 } from 'three'

/** Something that guards go to look at. */
export interface Noise {
  point: Vector3
  /** How far it is heard, in metres. */
  range: number
}

declare module 'footlight' {
  interface Messages {
    noise: Noise
  }
}
