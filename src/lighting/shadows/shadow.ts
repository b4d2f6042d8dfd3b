import { Vector3, type Matrix4 } from 'three'
import { writeVector } from '../../math/write-vector.js'
import { ALL_FACES } from './faces.js'
import type { Tile } from './tiles.js'

const vector = new Vector3()

/** One light's place in the atlas, and how up to date it is. */
export class Shadow {
  /** Where the light was when it was drawn. The shader looks from there, so a late shadow lags but does not flicker. */
  readonly from = new Vector3(NaN)
  /** The range that it was drawn for, in metres. */
  radius = 0
  tile: Tile | null = null
  /** The level of tile that it should have; 0 for none. */
  level = 0
  /** The faces that no longer show the scene. */
  stale = ALL_FACES
  /** From 0 to 1. It fades as the light gains or loses its tile. */
  strength = 0
  importance = 0
  /** Frames that it has waited to be drawn. */
  waited = 0
  /** The update in which its light last asked for it. */
  asked = -1
  /** Whether it has been passed over since its light asked, so that its coming would be seen. */
  late = false

  /** Fills texels 3 and 4 of its light's record, which starts at `at`. `LightRecords` gives the layout. */
  record(floats: Float32Array, at: number, view: Matrix4): void {
    const { tile } = this
    if (!tile) return
    writeVector(vector.copy(this.from).applyMatrix4(view), floats, at + 12)
    floats[at + 15] = this.strength
    floats[at + 16] = tile.x
    floats[at + 17] = tile.y
    floats[at + 18] = tile.size
    floats[at + 19] = 2 / tile.size
  }
}
