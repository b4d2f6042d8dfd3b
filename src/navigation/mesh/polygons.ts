import { Triangle, Vector3 } from 'three'
import type { Surface } from './surface.js'

/** The mesh as it is now, read out of Detour. */
export interface Polygons {
  readonly triangles: Triangle[]
  /** The area of each triangle and all before it. */
  readonly areas: number[]
  readonly borders: [Vector3, Vector3][]
}

export function readPolygons({ grid, mesh, wasm }: Surface): Polygons {
  const { triangles, areas, borders }: Polygons = { triangles: [], areas: [], borders: [] }
  // By place, since Detour's own order depends on a mesh's past, which a load does not repeat.
  for (let key = 0; key < grid.columns * grid.rows; key++) {
    const tile = mesh.getTileAt(key % grid.columns, Math.floor(key / grid.columns), 0)
    if (wasm.getPointer(tile) === 0) continue
    for (let p = 0; p < tile.header.offMeshBase; p++) {
      const polygon = tile.get_polys(p)
      const { vertBase, triBase, triCount } = tile.get_detailMeshes(p)
      const count = polygon.vertCount
      const corner = (index: number): Vector3 => {
        const read = (axis: number): number =>
          index < count
            ? tile.get_verts(polygon.get_verts(index) * 3 + axis)
            : tile.get_detailVerts((vertBase + index - count) * 3 + axis)
        return new Vector3(read(0), read(1), read(2))
      }
      for (let i = 0; i < count; i++) if (polygon.get_neis(i) === 0) borders.push([corner(i), corner((i + 1) % count)])
      for (let i = triBase; i < triBase + triCount; i++) {
        const triangle = new Triangle(...[0, 1, 2].map((k) => corner(tile.get_detailTris(i * 4 + k))))
        triangles.push(triangle)
        areas.push((areas.at(-1) ?? 0) + triangle.getArea())
      }
    }
  }
  return { triangles, areas, borders }
}

/** A point that is as likely to be in one square metre as in another. */
export function pickPoint({ triangles, areas }: Polygons, random: () => number): Vector3 | null {
  if (triangles.length === 0) return null
  const area = random() * areas.at(-1)!
  let low = 0
  for (let high = areas.length - 1; low < high;) {
    const middle = (low + high) >> 1
    if (areas[middle] > area) high = middle
    else low = middle + 1
  }
  const { a, b, c } = triangles[low]
  return b
    .clone()
    .lerp(c, random())
    .lerp(a, 1 - Math.sqrt(random()))
}
