import { inRanges, type Steps } from '../../formats/steps.js'
import type { XObject } from '../../formats/x/objects.js'

/** Normals, and which of them each corner of the faces uses. */
export interface Normals {
  readonly values: Float32Array
  readonly corners: Uint32Array
}

/** Faces that meet at more than 75° keep a hard edge, so a box stays a box and a coarse animal is smooth. */
const CREASE_COSINE = Math.cos((75 * Math.PI) / 180)
/** Comparing faces in pairs is quadratic, so a point that more of them share is simply smooth. */
const MOST_FACES = 32
const POINTS_A_STEP = 500

/** For each vertex, the first at the same point: a seam in the texture is no edge in the shape. */
function weld(positions: Float32Array): Uint32Array {
  // Adding 0 gives -0 the bits of 0.
  const bits = new Int32Array(positions.map((value) => value + 0).buffer)
  const first = new Uint32Array(positions.length / 3)
  const table = new Int32Array(2 ** Math.ceil(Math.log2(first.length * 2 + 1))).fill(-1)
  const mix = (hash: number): number => Math.imul(hash ^ (hash >>> 15), 0x85ebca6b)
  const same = (a: number, b: number): boolean =>
    bits[a] === bits[b] && bits[a + 1] === bits[b + 1] && bits[a + 2] === bits[b + 2]
  for (let vertex = 0; vertex < first.length; vertex++) {
    const at = vertex * 3
    let slot = (mix(mix(mix(mix(bits[at]) ^ bits[at + 1]) ^ bits[at + 2])) >>> 4) & (table.length - 1)
    while (table[slot] >= 0 && !same(table[slot] * 3, at)) slot = (slot + 1) & (table.length - 1)
    if (table[slot] < 0) table[slot] = vertex
    first[vertex] = table[slot]
  }
  return first
}

/** Makes normals for a mesh that has none, from those of its faces, which weigh by their area. */
export function* smoothNormals({ positions, faces }: XObject<'Mesh'>, areas: Float64Array): Steps<Normals> {
  const points = weld(positions)
  yield
  const firstAtPoint = new Int32Array(points.length).fill(-1)
  const nextAtPoint = new Int32Array(faces.corners.length)
  const faceOf = new Uint32Array(faces.corners.length)
  for (let corner = 0, face = 0; corner < faceOf.length; corner++) {
    while (corner >= faces.starts[face + 1]) face++
    faceOf[corner] = face
    const point = points[faces.corners[corner]]
    nextAtPoint[corner] = firstAtPoint[point]
    firstAtPoint[point] = corner
  }
  const dot = (a: number, b: number): number =>
    areas[a] * areas[b] + areas[a + 1] * areas[b + 1] + areas[a + 2] * areas[b + 2]

  const values = new Float32Array(faceOf.length * 3)
  const corners = new Uint32Array(faceOf.length)
  let count = 0
  const smoothAt = (first: number): void => {
    let shared = 0
    for (let corner = first; corner >= 0; corner = nextAtPoint[corner]) shared++
    const crowded = shared > MOST_FACES
    const firstNormal = count
    for (let corner = first; corner >= 0; corner = nextAtPoint[corner]) {
      corners[corner] = firstNormal
      if (crowded && corner !== first) continue
      const own = faceOf[corner] * 3
      let x = 0
      let y = 0
      let z = 0
      for (let other = first; other >= 0; other = nextAtPoint[other]) {
        const at = faceOf[other] * 3
        if (!crowded && dot(own, at) < CREASE_COSINE * Math.sqrt(dot(own, own) * dot(at, at))) continue
        x += areas[at]
        y += areas[at + 1]
        z += areas[at + 2]
      }
      const length = Math.sqrt(x * x + y * y + z * z) || 1
      const end = count * 3
      values[end] = x / length
      values[end + 1] = y / length
      values[end + 2] = z / length
      let at = firstNormal * 3
      while (values[at] !== values[end] || values[at + 1] !== values[end + 1] || values[at + 2] !== values[end + 2])
        at += 3
      corners[corner] = at / 3
      if (at === end) count++
    }
  }
  yield* inRanges(points.length, POINTS_A_STEP, (from, to) => {
    for (let point = from; point < to; point++) smoothAt(firstAtPoint[point])
  })
  return { values, corners }
}
