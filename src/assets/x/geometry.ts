import { BufferAttribute, BufferGeometry, type TypedArray } from 'three'
import { inRanges, type Steps } from '../../formats/steps.js'
import { earsOf, faceAt } from './polygons.js'
import { windsWithNormals, type Attribute, type Surface } from './surface.js'
import { createVertices, type Vertices } from './vertices.js'

/** Whether a mesh is mirrored by what places its vertices, and by its own node. They differ only for a skin. */
export interface Mirroring {
  readonly vertices: boolean
  readonly node: boolean
}

/** The last 16-bit index restarts a strip. */
const MOST_SHORT_INDICES = 65_535
const FACES_A_STEP = 1000
const VERTICES_A_STEP = 5000

function countTriangles(starts: Uint32Array, faces: Uint32Array): number {
  let triangles = 0
  for (let i = 0; i < faces.length; i++) triangles += starts[faces[i] + 1] - starts[faces[i]] - 2
  return triangles
}

function negateZ(points: TypedArray): void {
  for (let i = 2; i < points.length; i += 3) points[i] = 0 - points[i]
}

/** Cuts a surface into right-handed geometries. Its loops read only local arrays, for the reason that `createVertices` gives. */
export class GeometryCutter {
  private readonly reverse: boolean
  private readonly normalSign: number
  private readonly vertices: Vertices

  constructor(
    private readonly surface: Surface,
    mirroring: Mirroring,
  ) {
    // DirectX culls after the transform, so Blender winds faces backwards under its mirrored root; three allows for a
    // mirrored node by itself. Exporters that did not think of mirroring are given away by their normals.
    const backwards = mirroring.vertices && !(surface.hasNormals && windsWithNormals(surface))
    this.reverse = backwards === (mirroring.vertices !== mirroring.node)
    this.normalSign = backwards ? -1 : 1
    this.vertices = createVertices(surface)
  }

  /** The geometry of some faces, each of three corners or more. */
  *cut(faces: Uint32Array): Steps<BufferGeometry> {
    const { mesh, attributes } = this.surface
    const index = yield* this.triangulate(faces)
    const corners = this.vertices.finish()
    const geometry = new BufferGeometry()
    geometry.setIndex(new BufferAttribute(corners.length > MOST_SHORT_INDICES ? index : new Uint16Array(index), 1))
    const position = yield* this.gather({ values: mesh.positions, size: 3 }, corners)
    negateZ(position.array)
    geometry.setAttribute('position', position).setAttribute('normal', yield* this.gatherNormals(corners))
    for (const [name, attribute] of attributes) geometry.setAttribute(name, yield* this.gather(attribute, corners))
    return geometry
  }

  private *triangulate(faces: Uint32Array): Steps<Uint32Array> {
    const { mesh, faceNormals } = this.surface
    const { starts } = mesh.faces
    const { at } = this.vertices
    const [second, third] = this.reverse ? [2, 1] : [1, 2]
    const index = new Uint32Array(countTriangles(starts, faces) * 3)
    let length = 0
    const add = (face: number, a: number, b: number, c: number): void => {
      index[length] = at(starts[face] + a)
      index[length + second] = at(starts[face] + b)
      index[length + third] = at(starts[face] + c)
      length += 3
    }
    yield* inRanges(faces.length, FACES_A_STEP, (from, to) => {
      for (let n = from; n < to; n++) {
        const face = faces[n]
        const count = starts[face + 1] - starts[face]
        const ears = count > 3 ? earsOf(mesh, face, faceNormals()) : undefined
        if (ears) for (const [a, b, c] of ears) add(face, a, b, c)
        else for (let i = 2; i < count; i++) add(face, 0, i - 1, i)
      }
    })
    return index
  }

  /** `corners` has the corner that each vertex came from. */
  private *gather({ values, size, byCorner }: Attribute, corners: Int32Array): Steps<BufferAttribute> {
    const sources = this.surface.mesh.faces.corners
    const array = new (values instanceof Uint16Array ? Uint16Array : Float32Array)(corners.length * size)
    yield* inRanges(corners.length, VERTICES_A_STEP, (first, end) => {
      for (let vertex = first; vertex < end; vertex++) {
        const from = (byCorner ? corners[vertex] : sources[corners[vertex]]) * size
        for (let i = 0; i < size; i++) array[vertex * size + i] = values[from + i]
      }
    })
    return new BufferAttribute(array, size)
  }

  private *gatherNormals(corners: Int32Array): Steps<BufferAttribute> {
    const { mesh, normals, hasNormals, faceNormals } = this.surface
    const { values: given, corners: normalAt } = normals
    const { normalSign } = this
    const array = new Float32Array(corners.length * 3)
    const put = (vertex: number, values: ArrayLike<number>, at: number, sign: number): boolean => {
      const scale = sign / Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2)
      if (!Number.isFinite(scale)) return false
      array[vertex * 3] = values[at] * scale
      array[vertex * 3 + 1] = values[at + 1] * scale
      array[vertex * 3 + 2] = 0 - values[at + 2] * scale
      return true
    }
    yield* inRanges(corners.length, VERTICES_A_STEP, (first, end) => {
      for (let vertex = first; vertex < end; vertex++) {
        if (put(vertex, given, normalAt[corners[vertex]] * 3, hasNormals ? 1 : normalSign)) continue
        // A normal of no length would shade as NaN.
        if (!put(vertex, faceNormals(), faceAt(mesh.faces, corners[vertex]) * 3, normalSign)) array[vertex * 3 + 1] = 1
      }
    })
    return new BufferAttribute(array, 3)
  }
}
