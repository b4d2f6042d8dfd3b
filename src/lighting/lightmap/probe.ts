import { Color, Triangle, Vector3 } from 'three'
import type { LightmapBake } from './bake.js'
import { cornerOf } from './layout.js'
import { unpackColor } from './rgb9e5.js'
import type { Piece } from './survey.js'

/** Irradiance in lux, as linear colours. */
export interface BakedLight {
  readonly direct: Color
  /** Bounced and ambient light. */
  readonly indirect: Color
}

/** Reads a bake at the nearest point of any receiver, filtered as the GPU does it. */
export function probe(receivers: readonly Piece[], bake: LightmapBake, point: Vector3): BakedLight {
  const { uvs, texels, width, height } = bake
  const [triangle, nearest, weights, color] = [new Triangle(), new Vector3(), new Vector3(), new Color()]
  let [least, x, y, at] = [Infinity, 0, 0, 0]
  for (const piece of receivers) {
    for (let corner = 0; corner < piece.corners.length; corner += 3, at += 6) {
      cornerOf(piece, corner, triangle.a)
      cornerOf(piece, corner + 1, triangle.b)
      cornerOf(piece, corner + 2, triangle.c)
      const distance = triangle.closestPointToPoint(point, nearest).distanceTo(point)
      if (!(distance < least) || !triangle.getBarycoord(nearest, weights)) continue
      least = distance
      x = weights.x * uvs[at] + weights.y * uvs[at + 2] + weights.z * uvs[at + 4] - 0.5
      y = weights.x * uvs[at + 1] + weights.y * uvs[at + 3] + weights.z * uvs[at + 5] - 0.5
    }
  }
  const read = (layer: number): Color => {
    const sum = new Color(0, 0, 0)
    for (const row of [Math.floor(y), Math.floor(y) + 1]) {
      for (const column of [Math.floor(x), Math.floor(x) + 1]) {
        unpackColor(texels[(layer * height + row) * width + column], color)
        sum.add(color.multiplyScalar((1 - Math.abs(x - column)) * (1 - Math.abs(y - row))))
      }
    }
    return sum
  }
  return { direct: read(0), indirect: read(2) }
}
