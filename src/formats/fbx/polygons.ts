import type { FbxObject } from './object.js'
import { child, childrenNamed, numbersIn, textIn, type FbxRecord, type Numbers } from './record.js'

/** Normals, UVs or colours, and which of them each corner has. */
export interface Layer {
  readonly name: string
  readonly values: Float64Array
  readonly indices: Int32Array
}

/** A mesh in which every index is in range and every layer is by corner. */
export interface Polygons {
  readonly points: Float64Array
  /** The point of each corner, inverted where it ends a polygon. */
  readonly corners: Int32Array
  /** For each corner, which of its node's materials it has. */
  readonly slots: Int32Array
  readonly normals: Layer | undefined
  readonly colors: Layer | undefined
  readonly uvs: Layer[]
}

/** As many as three's materials can choose from. */
const MOST_UV_SETS = 4

export const pointOf = (corner: number): number => (corner < 0 ? ~corner : corner)

/** Whether the diagonal from `a` to `c` is inside the quad. */
function splitsAtFirst(points: Numbers, a: number, b: number, c: number, d: number): boolean {
  let [left, right, both, diagonal] = [0, 0, 0, 0]
  for (let axis = 0; axis < 3; axis++) {
    const origin = points[a * 3 + axis]
    const toB = points[b * 3 + axis] - origin
    const toC = points[c * 3 + axis] - origin
    const toD = points[d * 3 + axis] - origin
    left += toB * toC
    right += toD * toC
    both += toB * toD
    diagonal += toC * toC
  }
  return left * right >= both * diagonal
}

/**
 * Checks a mesh, and repairs what three's loader misreads. Lines and points are dropped. Quads are split here, since
 * the loader loses half of one that is twisted or flat.
 */
export function polygonsOf(geometry: FbxObject): Polygons {
  const points = new Float64Array(geometry.array('Vertices'))
  const stored = new Int32Array(geometry.array('PolygonVertexIndex'))
  const pointCount = Math.floor(points.length / 3)
  const polygonOf = new Int32Array(stored.length)
  /** The stored corners in their new order, inverted where they end a polygon. */
  const order: number[] = []
  for (let end = 0, start = 0, polygon = 0; end < stored.length; end++) {
    if (pointOf(stored[end]) >= pointCount) {
      const problem = `uses vertex ${pointOf(stored[end])} and has only ${pointCount}`
      throw geometry.damaged(problem, child(geometry.record, 'PolygonVertexIndex'))
    }
    polygonOf[end] = polygon
    if (stored[end] >= 0 && end < stored.length - 1) continue
    if (end - start === 3) {
      if (splitsAtFirst(points, stored[start], stored[start + 1], stored[start + 2], pointOf(stored[end])))
        order.push(start, start + 1, ~(start + 2), start, start + 2, ~end)
      else order.push(start + 1, start + 2, ~end, start + 1, end, ~start)
    } else if (end - start >= 2) for (let i = start; i <= end; i++) order.push(i < end ? i : ~i)
    start = end + 1
    polygon++
  }
  const byCorner = (pick: (corner: number, ends: boolean) => number): Int32Array =>
    new Int32Array(order).map((corner) => pick(pointOf(corner), corner < 0))

  const mapping = (element: FbxRecord | undefined): ((corner: number) => number) | undefined => {
    const type = textIn(element, 'MappingInformationType')
    if (type === 'ByPolygonVertex') return (corner) => corner
    if (type === 'ByPolygon') return (corner) => polygonOf[corner]
    if (/^By(Vert|ControlPoint)/.test(type)) return (corner) => pointOf(stored[corner])
    return type === 'AllSame' ? () => 0 : undefined
  }
  const layers = (kind: string, name: string, indexName: string, blank: number[]): Layer[] =>
    childrenNamed(geometry.record, kind)
      .slice(0, MOST_UV_SETS)
      .flatMap((element) => {
        const [given, map] = [numbersIn(element, name), mapping(element)]
        const count = Math.floor(given.length / blank.length)
        if (!map || count === 0) return []
        // Exporters write -1 for a corner that has no value, and NaN for the normal of a face with no area.
        const values = new Float64Array((count + 1) * blank.length).map((_, i) =>
          i < count * blank.length && Math.abs(given[i]) < 1e12 ? given[i] : blank[i % blank.length],
        )
        const table = numbersIn(element, indexName)
        const indexed = table.length > 0 && textIn(element, 'ReferenceInformationType') !== 'Direct'
        const indices = byCorner((corner) => {
          const index = indexed ? table[map(corner)] : map(corner)
          return index >= 0 && index < count ? index : count
        })
        return { name: textIn(element, 'Name'), values, indices }
      })

  const materials = child(geometry.record, 'LayerElementMaterial')
  const [slots, slotOf] = [numbersIn(materials, 'Materials'), mapping(materials)]
  return {
    points,
    corners: byCorner((corner, ends) => (ends ? ~pointOf(stored[corner]) : pointOf(stored[corner]))),
    slots: byCorner((corner) => Math.max(0, (slotOf && slots[slotOf(corner)]) ?? 0)),
    normals: layers('LayerElementNormal', 'Normals', 'NormalsIndex', [0, 0, 0])[0],
    colors: layers('LayerElementColor', 'Colors', 'ColorIndex', [1, 1, 1, 1])[0],
    uvs: layers('LayerElementUV', 'UV', 'UVIndex', [0, 0]),
  }
}
