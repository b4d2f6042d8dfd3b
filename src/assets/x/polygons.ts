import { ShapeUtils, Vector2 } from 'three'
import type { XObject } from '../../formats/x/objects.js'

type Polygons = Pick<XObject<'Mesh'>, 'positions' | 'faces'>

/** Clipping ears takes quadratic time at worst, so a face with more corners is cut as a fan. */
const MOST_CORNERS = 2048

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
export function clipEars({ positions, faces }: Polygons, face: number, normals: Float64Array): number[][] | undefined {
  const start = faces.starts[face]
  const count = faces.starts[face + 1] - start
  if (count < 4 || count > MOST_CORNERS) return undefined
  let axis = 0
  for (let i = 1; i < 3; i++) if (Math.abs(normals[face * 3 + i]) > Math.abs(normals[face * 3 + axis])) axis = i
  const along = (corner: number, step: number): number =>
    positions[faces.corners[start + corner] * 3 + ((axis + step) % 3)]
  const u = along(0, 1)
  const v = along(0, 2)
  let spills = false
  for (let i = 2; i < count && !spills; i++) {
    const area = (along(i - 1, 1) - u) * (along(i, 2) - v) - (along(i - 1, 2) - v) * (along(i, 1) - u)
    spills = area * normals[face * 3 + axis] < 0
  }
  if (!spills) return undefined
  const outline = Array.from({ length: count }, (_, i) => new Vector2(along(i, 1), along(i, 2)))
  const triangles = ShapeUtils.triangulateShape(outline, []).slice(0, count - 2)
  // Corners in the face's own order wind as it does.
  for (const triangle of triangles) triangle.sort((a, b) => a - b)
  // Corners in a straight line are dropped, and every face of n corners is to count as n - 2 triangles.
  while (triangles.length < count - 2) triangles.push([0, 0, 0])
  return triangles
}
