import { Vector3 } from 'three'
import type { Obj } from '../../formats/obj/parse-obj.js'
import { inRanges, type Steps } from '../../formats/steps.js'
import { clipEars } from '../clip-ears.js'

export const FACES_A_STEP = 250
const NORMALS_A_STEP = 5000

/** Measures and triangulates the faces of an OBJ, one at a time. */
export class Face {
  /** Of unit length, or zero for a face with no area. */
  readonly normal = new Vector3()
  first = 0
  count = 0
  private readonly a = new Vector3()
  private readonly b = new Vector3()
  private readonly c = new Vector3()

  constructor(private readonly obj: Obj) {}

  select(face: number): this {
    const { a, b, c, normal } = this
    this.first = this.obj.starts[face]
    this.count = this.obj.starts[face + 1] - this.first
    normal.set(0, 0, 0)
    this.point(0, a)
    for (let i = 1; i < this.count - 1; i++)
      normal.add(
        this.point(i, b)
          .sub(a)
          .cross(this.point(i + 1, c).sub(a)),
      )
    normal.normalize()
    return this
  }

  angleAt(corner: number): number {
    const { a, b, c } = this
    this.point(corner, a)
    return this.point(corner + this.count - 1, b)
      .sub(a)
      .angleTo(this.point(corner + 1, c).sub(a))
  }

  /** Corners of the face, three to a triangle. There are always `count - 2` triangles, wound as the face is. */
  triangles(): number[] {
    const { count, normal } = this
    const ears = count > 3 && clipEars(count, normal.toArray(), (i, axis) => this.point(i, this.a).getComponent(axis))
    if (ears) return ears.flat()
    const fan: number[] = []
    for (let i = 1; i < count - 1; i++) fan.push(0, i, i + 1)
    return fan
  }

  private point(corner: number, into: Vector3): Vector3 {
    return into.fromArray(this.obj.positions, this.obj.corners[(this.first + (corner % this.count)) * 3] * 3)
  }
}

/** Gives a normal of unit length to every corner: its own, its smoothing group's, or its face's. */
export function* completeNormals(obj: Obj): Steps {
  const { corners, normals, smoothing, positions } = obj
  const [face, normal] = [new Face(obj), new Vector3()]
  const sums = new Map<number, number>()
  const written = normals.length / 3
  const add = ({ x, y, z }: Vector3): number => normals.push(x, y, z) / 3 - 1
  const usable = (index: number): boolean =>
    index >= 0 && index < written && normal.fromArray(normals, index * 3).lengthSq() > 0
  const complete = (f: number): void => {
    const group = smoothing[f]
    let flat: number | undefined
    for (let corner = obj.starts[f], selected = false; corner < obj.starts[f + 1]; corner++) {
      if (usable(corners[corner * 3 + 2])) continue
      if (!selected) face.select(f)
      selected = true
      if (group === 0) {
        corners[corner * 3 + 2] = flat ??= add(face.normal)
        continue
      }
      const key = group * positions.length + corners[corner * 3]
      if (!sums.has(key)) sums.set(key, add(normal.set(0, 0, 0)))
      const index = (corners[corner * 3 + 2] = sums.get(key)!)
      // Weighed by angle, the result does not depend on how the surface was cut into faces.
      normal
        .fromArray(normals, index * 3)
        .addScaledVector(face.normal, face.angleAt(corner - face.first))
        .toArray(normals, index * 3)
    }
  }
  yield* inRanges(smoothing.length, FACES_A_STEP, (from, to) => {
    for (let f = from; f < to; f++) complete(f)
  })
  yield* inRanges(normals.length / 3, NORMALS_A_STEP, (from, to) => {
    for (let at = from * 3; at < to * 3; at += 3) {
      if (normal.fromArray(normals, at).lengthSq() === 0) normal.y = 1
      normal.normalize().toArray(normals, at)
    }
  })
}
