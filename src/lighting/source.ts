import { Color, Vector4 } from 'three'
import type { Projection } from './projector/projection.js'
import { Reach } from './reach.js'
import type { Shadow } from './shadows/shadow.js'

/** A light as this frame draws it, in world space. Omni lights, spots and suns all come down to this. */
export class Source extends Reach {
  /** Linear colour times intensity and flicker. */
  readonly glow = new Color()
  /** The exponent of the fall-off with distance. */
  decay = 2
  /** The share of the cone's angle over which it fades to its edge. */
  penumbra = 0
  /** How much it matters to the viewer. Worked out only when there are too many lights. */
  importance = 0
  /** From 0 to 1: how much of the light the budget lets through. It is -1 until the budget has seen it. */
  fade = -1
  shadow: Shadow | null = null
  projection: Projection | null = null
  /** For filters, in the last texel of its record: x is its stencil mask and y its bake, each counted from 1. */
  readonly marks = new Vector4()
}
