import { Mesh, type BufferGeometry, type Material } from 'three'
import type { Part } from './part.js'

/** Draws parts that are `replaced`, as one mesh. Rays go on hitting the parts themselves. */
export class MergedParts extends Mesh {
  constructor(
    geometry: BufferGeometry,
    material: Material,
    readonly parts: readonly Part[] = [],
  ) {
    super(geometry, material)
  }

  override raycast(): void {}
}
