import { Vector3, type Matrix4 } from 'three'
import { ALL_ROUND } from './reach.js'
import type { Source } from './source.js'

/** Lights in a row of the record texture, as a power of two. */
export const RECORD_ROW_BITS = 6
export const RECORD_TEXELS = 8

const FLOATS = RECORD_TEXELS * 4
/** A hard cone's edge still needs a width to divide by, as a difference of cosines. */
const MIN_EDGE = 1e-6

const vector = new Vector3()

/**
 * What the shader knows of each light, in view space. Record 0 is unused, as 0 ends a list.
 *
 * | Texel | xyz | w |
 * |---|---|---|
 * | 0 | position | 1 / range² |
 * | 1 | colour | decay / 2, or -1 for an omni of decay 2, which needs no more |
 * | 2 | cone axis | offset; `dot(toLight, xyz) + w` runs from 0 at the cone's edge to 1 inside its penumbra |
 * | 3 | where its shadow was drawn from | the shadow's strength |
 * | 4 | the corner of its tile in the atlas, and a face's size, in texels | a texel's width at 1 m |
 * | 5 | the quaternion from view space to a projector's | |
 * | 6 | a projector's zoom across and up, or 0; its layer | its penumbra |
 * | 7 | its marks | |
 */
export class LightRecords {
  floats = new Float32Array(FLOATS << RECORD_ROW_BITS)

  write(sources: readonly Source[], view: Matrix4): void {
    let length = this.floats.length
    while (length < (sources.length + 1) * FLOATS) length *= 2
    if (length > this.floats.length) this.floats = new Float32Array(length)

    const { floats } = this
    for (let i = 0, at = FLOATS; i < sources.length; i++, at += FLOATS) {
      const { position, direction, radius, angle, penumbra, decay, glow, fade } = sources[i]
      this.writeFilters(sources[i], view, at)
      const plain = angle === ALL_ROUND && decay === 2
      vector.copy(position).applyMatrix4(view)
      floats[at] = vector.x
      floats[at + 1] = vector.y
      floats[at + 2] = vector.z
      floats[at + 3] = 1 / (radius * radius)
      floats[at + 4] = glow.r * fade
      floats[at + 5] = glow.g * fade
      floats[at + 6] = glow.b * fade
      floats[at + 7] = plain ? -1 : decay / 2
      if (plain) continue

      const outer = Math.cos(angle)
      const scale = angle === ALL_ROUND ? 0 : 1 / Math.max(MIN_EDGE, Math.cos(angle * (1 - penumbra)) - outer)
      vector.copy(direction).transformDirection(view)
      floats[at + 8] = -vector.x * scale
      floats[at + 9] = -vector.y * scale
      floats[at + 10] = -vector.z * scale
      floats[at + 11] = angle === ALL_ROUND ? 1 : -outer * scale
    }
  }

  private writeFilters({ shadow, projection, marks }: Source, view: Matrix4, at: number): void {
    const { floats } = this
    floats[at + 15] = floats[at + 24] = 0
    marks.toArray(floats, at + 28)
    shadow?.record(floats, at, view)
    projection?.record(floats, at, view)
  }
}
