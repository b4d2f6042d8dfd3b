import { BufferAttribute, BufferGeometry, Color, SRGBColorSpace } from 'three'
import type { Obj, ObjPart } from '../../formats/obj/parse-obj.js'
import { inRanges, type Steps } from '../../formats/steps.js'
import { Face, FACES_A_STEP } from './faces.js'

/** Normals that are closer than this are one, so that the faces of a plane share their vertices. */
const SAME_NORMAL = 1e-6
/** How many vertices at one position are searched for a match. The tip of a cone would otherwise take quadratic time. */
const MOST_SEARCHED = 64
const VERTICES_A_STEP = 5000

/** Makes indexed geometry of an OBJ's parts, with a position split only where its UVs or normals differ. Its normals must be complete. */
export class GeometryMaker {
  private readonly face: Face
  /** For each position, its latest vertex in the part that is being made. */
  private readonly latest: Int32Array
  /** Colours run to 1 or to 255, and only their values tell which. */
  private readonly white: number

  constructor(private readonly obj: Obj) {
    this.face = new Face(obj)
    this.latest = new Int32Array(obj.positions.length / 3).fill(-1)
    this.white = obj.colors.some((value) => value >= 2) ? 255 : 1
  }

  *make({ faces }: ObjPart): Steps<BufferGeometry> {
    const { face, latest } = this
    const { corners } = this.obj
    /** For each vertex: where its first corner is in `corners`, and the vertex before it at the same position. */
    const [sources, earlier, indices]: number[][] = [[], [], []]
    const vertexOf = (at: number): number => {
      const last = latest[corners[at]]
      for (let vertex = last, left = MOST_SEARCHED; vertex >= 0 && left > 0; vertex = earlier[vertex], left--) {
        if (this.alike(at, sources[vertex])) return vertex
      }
      earlier.push(last)
      return (latest[corners[at]] = sources.push(at) - 1)
    }
    yield* inRanges(faces.length, FACES_A_STEP, (from, to) => {
      for (let i = from; i < to; i++) {
        for (const corner of face.select(faces[i]).triangles()) indices.push(vertexOf((face.first + corner) * 3))
      }
    })
    for (const at of sources) latest[corners[at]] = -1
    const geometry = yield* this.gather(sources)
    // WebGL reads the highest 16-bit index as the end of a strip.
    return geometry.setIndex(new BufferAttribute(new (sources.length < 0xffff ? Uint16Array : Uint32Array)(indices), 1))
  }

  private alike(a: number, b: number): boolean {
    const { corners, uvs, normals } = this.obj
    const [u, v, m, n] = [corners[a + 1] * 2, corners[b + 1] * 2, corners[a + 2] * 3, corners[b + 2] * 3]
    if (u !== v && (u < 0 || v < 0 || uvs[u] !== uvs[v] || uvs[u + 1] !== uvs[v + 1])) return false
    for (let i = 0; m !== n && i < 3; i++) if (Math.abs(normals[m + i] - normals[n + i]) > SAME_NORMAL) return false
    return true
  }

  private *gather(sources: number[]): Steps<BufferGeometry> {
    const { corners, positions, normals, uvs, colors } = this.obj
    const geometry = new BufferGeometry()
    function* attribute(name: string, size: number, field: number, values: number[]): Steps<Float32Array> {
      const array = new Float32Array(sources.length * size)
      yield* inRanges(sources.length, VERTICES_A_STEP, (first, end) => {
        for (let vertex = first; vertex < end; vertex++) {
          const from = corners[sources[vertex] + field] * size
          if (from >= 0) for (let i = 0; i < size; i++) array[vertex * size + i] = values[from + i]
        }
      })
      geometry.setAttribute(name, new BufferAttribute(array, size))
      return array
    }
    yield* attribute('position', 3, 0, positions)
    yield* attribute('normal', 3, 2, normals)
    if (sources.some((at) => corners[at + 1] >= 0)) {
      const array = yield* attribute('uv', 2, 1, uvs)
      for (let i = 1; i < array.length; i += 2) array[i] = 1 - array[i]
    }
    if (sources.some((at) => colors[corners[at] * 3] >= 0)) {
      const [array, color] = [yield* attribute('color', 3, 0, colors), new Color()]
      const level = (i: number): number =>
        Number.isNaN(array[i]) ? 1 : Math.min(Math.max(array[i] / this.white, 0), 1)
      for (let i = 0; i < array.length; i += 3)
        color.setRGB(level(i), level(i + 1), level(i + 2), SRGBColorSpace).toArray(array, i)
    }
    return geometry
  }
}
