import { ShapeUtils, Vector2 } from 'three'

/**
 * The triangles of a polygon that a fan would spill out of, or undefined where a fan will do. They are corners counted
 * from its first, wound as it is, and there are always `count - 2`. `normal` may have any length.
 */
export function clipEars(
  count: number,
  normal: readonly number[],
  coordinate: (corner: number, axis: number) => number,
): number[][] | undefined {
  let axis = 0
  for (let i = 1; i < 3; i++) if (Math.abs(normal[i]) > Math.abs(normal[axis])) axis = i
  const u = (corner: number): number => coordinate(corner, (axis + 1) % 3) - coordinate(0, (axis + 1) % 3)
  const v = (corner: number): number => coordinate(corner, (axis + 2) % 3) - coordinate(0, (axis + 2) % 3)
  let spills = false
  for (let i = 2; i < count && !spills; i++) spills = (u(i - 1) * v(i) - v(i - 1) * u(i)) * normal[axis] < 0
  if (!spills) return undefined
  const outline = Array.from({ length: count }, (_, i) => new Vector2(u(i), v(i)))
  const triangles = ShapeUtils.triangulateShape(outline, []).slice(0, count - 2)
  // Corners in the polygon's own order wind as it does.
  for (const triangle of triangles) triangle.sort((a, b) => a - b)
  // Corners in a straight line are dropped. They come back as triangles with no area.
  while (triangles.length < count - 2) triangles.push([0, 0, 0])
  return triangles
}
