import type { Faces, XObject } from '../../formats/x/objects.js'
import { clipEars } from '../clip-ears.js'

type Polygons = Pick<XObject<'Mesh'>, 'positions' | 'faces'>

/** Clipping ears takes quadratic time at worst, so a face with more corners is cut as a fan. */
const MOST_CORNERS = 2048

/** The face that a corner belongs to. */
export function faceAt({ starts }: Faces, corner: number): number {
  let low = 0
  for (let high = starts.length - 1; high - low > 1;) {
    const middle = (low + high) >>> 1
    if (starts[middle] <= corner) low = middle
    else high = middle
  }
  return low
}

/** Each face's normal in the file's space, as long as twice its area, on the side that DirectX draws. */
export function faceNormals({ positions, faces: { starts, corners } }: Polygons): Float64Array {
  const normals = new Float64Array((starts.length - 1) * 3)
  for (let face = 0; face < starts.length - 1; face++) {
    for (let corner = starts[face] + 2; corner < starts[face + 1]; corner++) {
      const a = corners[starts[face]] * 3
      const b = corners[corner - 1] * 3
      const c = corners[corner] * 3
      const ux = positions[b] - positions[a]
      const uy = positions[b + 1] - positions[a + 1]
      const uz = positions[b + 2] - positions[a + 2]
      const vx = positions[c] - positions[a]
      const vy = positions[c + 1] - positions[a + 1]
      const vz = positions[c + 2] - positions[a + 2]
      normals[face * 3] += uy * vz - uz * vy
      normals[face * 3 + 1] += uz * vx - ux * vz
      normals[face * 3 + 2] += ux * vy - uy * vx
    }
  }
  return normals
}

/** The triangles of a face that a fan would spill out of, as corners counted from its first, or undefined where a fan will do. */
export function earsOf({ positions, faces }: Polygons, face: number, normals: Float64Array): number[][] | undefined {
  const start = faces.starts[face]
  const count = faces.starts[face + 1] - start
  if (count < 4 || count > MOST_CORNERS) return undefined
  const normal = [normals[face * 3], normals[face * 3 + 1], normals[face * 3 + 2]]
  return clipEars(count, normal, (corner, axis) => positions[faces.corners[start + corner] * 3 + axis])
}
