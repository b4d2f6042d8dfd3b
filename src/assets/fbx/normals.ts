import { Triangle, Vector3 } from 'three'
import type { Triangles } from './load-triangles.js'

/** Faces that meet at less than 45 degrees are shaded as one surface. */
const SMOOTH = Math.SQRT1_2 + 1e-3
/** Bounds the work at a vertex where very many faces meet. */
const MOST_NEIGHBOURS = 64

/** The normal of each corner: the file's, or where that is missing or zero, one from the faces around it. */
export function cornerNormals({ points, position, normal }: Triangles): Float32Array {
  const normals = normal ?? new Float32Array(position.length)
  const [sum, other, own, face] = [new Vector3(), new Vector3(), new Vector3(), new Triangle()]
  const faceNormal = (corner: number, target: Vector3): Vector3 => {
    const start = (corner - (corner % 3)) * 3
    face.a.fromArray(position, start)
    face.b.fromArray(position, start + 3)
    face.c.fromArray(position, start + 6)
    return face.getNormal(target)
  }
  let around: number[][] | undefined
  for (let corner = 0; corner < points.length; corner++) {
    if (sum.fromArray(normals, corner * 3).lengthSq() > 1e-12) continue
    if (!around) {
      around = []
      for (let i = 0; i < points.length; i++) (around[points[i]] ??= []).push(i)
    }
    const hasArea = faceNormal(corner, own).lengthSq() > 0
    for (const neighbour of around[points[corner]].slice(0, MOST_NEIGHBOURS)) {
      if (faceNormal(neighbour, other).dot(own) < SMOOTH && hasArea) continue
      // Weighed by its angle here, a polygon counts the same however it was split.
      const [here, next, last] = [0, 1, 2].map((i) => [face.a, face.b, face.c][(neighbour + i) % 3])
      sum.addScaledVector(other, next.sub(here).angleTo(last.sub(here)))
    }
    if (sum.lengthSq() <= 1e-12) sum.copy(hasArea ? own : other.set(0, 1, 0))
    sum.normalize().toArray(normals, corner * 3)
  }
  return normals
}
