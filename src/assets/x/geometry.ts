import { BufferAttribute, BufferGeometry } from 'three'
import { inRanges, type Steps } from '../../formats/steps.js'
import { earsOf } from './polygons.js'
import { windsWithNormals, type Attribute, type Surface } from './surface.js'

/** Whether a mesh is mirrored by what places its vertices, and by its own node. They differ only for a skin. */
export interface Mirroring {
  readonly vertices: boolean
  readonly node: boolean
}

/** The last 16-bit index restarts a strip. */
const MOST_SHORT_INDICES = 65_535
/** Keeps the time linear where thousands of flat faces meet at a point. */
const MOST_COMPARED = 32
const FACES_A_STEP = 1000
const VERTICES_A_STEP = 5000

/** Cuts a surface into right-handed geometries, with a vertex split only where its corners differ. */
export class GeometryCutter {
  private readonly reverse: boolean
  private readonly normalSign: number
  private readonly cornerUvs: Attribute[]
  /** For each of the file's vertices, the latest made of it. The rest follow through `earlier`. */
  private readonly latest: Int32Array
  private readonly earlier: Int32Array
  /** For each vertex made, the corner and the face that it came from. */
  private readonly corners: Uint32Array
  private readonly faces: Uint32Array
  private count = 0

  constructor(
    private readonly surface: Surface,
    mirroring: Mirroring,
  ) {
    // DirectX culls after the transform, so Blender winds faces backwards under its mirrored root; three allows for a
    // mirrored node by itself. Exporters that did not think of mirroring are given away by their normals.
    const backwards = mirroring.vertices && !(surface.hasNormals && windsWithNormals(surface))
    this.reverse = backwards === (mirroring.vertices !== mirroring.node)
    this.normalSign = backwards ? -1 : 1
    this.cornerUvs = [...surface.attributes.values()].filter(({ byCorner }) => byCorner)
    const { positions, faces } = surface.mesh
    this.latest = new Int32Array(positions.length / 3).fill(-1)
    this.earlier = new Int32Array(faces.corners.length)
    this.corners = new Uint32Array(faces.corners.length)
    this.faces = new Uint32Array(faces.corners.length)
  }

  /** The geometry of some faces, each of three corners or more. */
  *cut(faces: Uint32Array): Steps<BufferGeometry> {
    const { mesh, attributes } = this.surface
    const index = yield* this.triangulate(faces)
    const geometry = new BufferGeometry()
    geometry.setIndex(new BufferAttribute(this.count > MOST_SHORT_INDICES ? index : new Uint16Array(index), 1))
    const position = yield* this.gather({ values: mesh.positions, size: 3 })
    for (let i = 2; i < position.array.length; i += 3) position.array[i] = 0 - position.array[i]
    geometry.setAttribute('position', position).setAttribute('normal', yield* this.gatherNormals())
    for (const [name, attribute] of attributes) geometry.setAttribute(name, yield* this.gather(attribute))
    for (let i = 0; i < this.count; i++) this.latest[mesh.faces.corners[this.corners[i]]] = -1
    this.count = 0
    return geometry
  }

  private *triangulate(faces: Uint32Array): Steps<Uint32Array> {
    const { mesh, faceNormals } = this.surface
    const { starts } = mesh.faces
    let triangles = 0
    for (let i = 0; i < faces.length; i++) triangles += starts[faces[i] + 1] - starts[faces[i]] - 2
    const index = new Uint32Array(triangles * 3)
    let length = 0
    const add = (face: number, a: number, b: number, c: number): void => {
      index[length] = this.vertexAt(starts[face] + a, face)
      index[length + (this.reverse ? 2 : 1)] = this.vertexAt(starts[face] + b, face)
      index[length + (this.reverse ? 1 : 2)] = this.vertexAt(starts[face] + c, face)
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

  private vertexAt(corner: number, face: number): number {
    const source = this.surface.mesh.faces.corners[corner]
    let vertex = this.latest[source]
    for (let tries = 0; vertex >= 0 && tries < MOST_COMPARED; tries++, vertex = this.earlier[vertex]) {
      if (this.alike(corner, this.corners[vertex])) return vertex
    }
    vertex = this.count++
    this.earlier[vertex] = this.latest[source]
    this.latest[source] = vertex
    this.corners[vertex] = corner
    this.faces[vertex] = face
    return vertex
  }

  /** Values are compared, as many exporters write a normal for every corner. */
  private alike(a: number, b: number): boolean {
    const { values, corners } = this.surface.normals
    if (corners[a] !== corners[b] && !same(values, corners[a], corners[b], 3)) return false
    for (const uvs of this.cornerUvs) if (!same(uvs.values, a, b, 2)) return false
    return true
  }

  private *gather({ values, size, byCorner }: Attribute): Steps<BufferAttribute> {
    const { corners } = this.surface.mesh.faces
    const array = new (values instanceof Uint16Array ? Uint16Array : Float32Array)(this.count * size)
    yield* inRanges(this.count, VERTICES_A_STEP, (first, end) => {
      for (let vertex = first; vertex < end; vertex++) {
        const from = (byCorner ? this.corners[vertex] : corners[this.corners[vertex]]) * size
        for (let i = 0; i < size; i++) array[vertex * size + i] = values[from + i]
      }
    })
    return new BufferAttribute(array, size)
  }

  private *gatherNormals(): Steps<BufferAttribute> {
    const { normals, hasNormals, faceNormals } = this.surface
    const array = new Float32Array(this.count * 3)
    const put = (vertex: number, values: ArrayLike<number>, at: number, sign: number): boolean => {
      const scale = sign / Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2)
      if (!Number.isFinite(scale)) return false
      array[vertex * 3] = values[at] * scale
      array[vertex * 3 + 1] = values[at + 1] * scale
      array[vertex * 3 + 2] = 0 - values[at + 2] * scale
      return true
    }
    yield* inRanges(this.count, VERTICES_A_STEP, (first, end) => {
      for (let vertex = first; vertex < end; vertex++) {
        if (put(vertex, normals.values, normals.corners[this.corners[vertex]] * 3, hasNormals ? 1 : this.normalSign))
          continue
        // A normal of no length would shade as NaN.
        if (!put(vertex, faceNormals(), this.faces[vertex] * 3, this.normalSign)) array[vertex * 3 + 1] = 1
      }
    })
    return new BufferAttribute(array, 3)
  }
}

function same(values: ArrayLike<number>, a: number, b: number, size: number): boolean {
  for (let i = 0; i < size; i++) if (values[a * size + i] !== values[b * size + i]) return false
  return true
}
