import { Box3, Vector3, type BufferAttribute, type BufferGeometry } from 'three'

/** Vertices nearer than this share of the geometry's size are one. */
const TOLERANCE = 1e-6

/** For each vertex, the first that lies in the same place and moves in the same way. */
function representatives({ attributes, morphAttributes }: BufferGeometry): Uint32Array {
  const { position, skinIndex, skinWeight } = attributes
  const size = new Box3()
    .setFromBufferAttribute(position as BufferAttribute)
    .getSize(new Vector3())
    .length()
  const scale = 1 / (size * TOLERANCE || 1)
  const places = [position, ...(morphAttributes.position ?? [])]
  const first = new Map<string, number>()
  return Uint32Array.from({ length: position.count }, (_, vertex) => {
    let key = ''
    for (const place of places) {
      for (let axis = 0; axis < 3; axis++) key += `${Math.round(place.getComponent(vertex, axis) * scale)} `
    }
    for (let k = 0; skinIndex && skinWeight && k < 4; k++) {
      const weight = skinWeight.getComponent(vertex, k)
      if (weight > 0) key += `${skinIndex.getComponent(vertex, k)}:${weight.toFixed(3)} `
    }
    if (!first.has(key)) first.set(key, vertex)
    return first.get(key)!
  })
}

/** The corners of the triangles that a geometry draws, with split vertices joined and collapsed triangles left out. */
export function weld(geometry: BufferGeometry): number[] {
  const { index, drawRange } = geometry
  const same = representatives(geometry)
  const end = Math.min(index?.count ?? same.length, drawRange.start + drawRange.count)
  const corner = (at: number): number => same[index ? index.getX(at) : at]
  const corners: number[] = []
  for (let at = drawRange.start; at + 2 < end; at += 3) {
    const [a, b, c] = [corner(at), corner(at + 1), corner(at + 2)]
    if (a !== b && b !== c && c !== a) corners.push(a, b, c)
  }
  return corners
}

/** The corner after this one in its triangle. An edge has the number of the corner that it starts from. */
export const next = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1)

/** For each edge, one that runs the other way between the same vertices, or -1. No edge is given to two. */
export function pairEdges(corners: readonly number[], vertices: number): Int32Array {
  const mates = new Int32Array(corners.length).fill(-1)
  const waiting = new Map<number, number[]>()
  for (let edge = 0; edge < corners.length; edge++) {
    const from = corners[edge]
    const to = corners[next(edge)]
    const mate = waiting.get(to * vertices + from)?.pop()
    if (mate === undefined) {
      const key = from * vertices + to
      if (!waiting.get(key)?.push(edge)) waiting.set(key, [edge])
    } else {
      mates[edge] = mate
      mates[mate] = edge
    }
  }
  return mates
}

/** Marks each triangle that is joined, however distantly, to an edge with no mate. */
export function findSheets(mates: Int32Array): Uint8Array {
  const open = new Uint8Array(mates.length / 3)
  const pending: number[] = []
  mates.forEach((mate, edge) => mate < 0 && pending.push(edge))
  for (let edge = pending.pop(); edge !== undefined; edge = pending.pop()) {
    const triangle = Math.floor(edge / 3)
    if (open[triangle]) continue
    open[triangle] = 1
    for (let k = triangle * 3; k < triangle * 3 + 3; k++) if (mates[k] >= 0) pending.push(mates[k])
  }
  return open
}
