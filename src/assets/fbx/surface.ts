import { BufferAttribute, BufferGeometry, Matrix3, type Matrix4, Vector3 } from 'three'
import type { FbxObject } from '../../formats/fbx/object.js'
import { polygonsOf, type Polygons } from '../../formats/fbx/polygons.js'
import { loadTriangles, type Triangles } from './load-triangles.js'
import { morphsOf, type Morph } from './morphs.js'
import { cornerNormals } from './normals.js'
import { skinOf, type Skin } from './skin.js'
import { weld, type Trait } from './weld.js'

/** The triangles of a mesh that have one material. */
export interface Piece {
  readonly slot: number
  readonly geometry: BufferGeometry
}

/** Shapes are stored sparsely and drawn densely, so a small file could ask for any amount of memory. */
const MOST_MORPHED_VERTICES = 2 ** 25
/** A matrix with a smaller determinant has no usable inverse. */
const FLAT = 1e-60

function gather<T extends Float32Array | Uint16Array>(
  into: T,
  values: ArrayLike<number>,
  items: number[],
): BufferAttribute {
  const size = into.length / items.length
  for (let i = 0, at = 0; i < items.length; i++) for (let j = 0; j < size; j++) into[at++] = values[items[i] * size + j]
  return new BufferAttribute(into, size)
}

/** How many triangles the polygons of each material make. */
function triangleCounts({ corners, slots }: Polygons): Map<number, number> {
  const counts = new Map<number, number>()
  for (let end = 0, start = 0; end < corners.length; end++) {
    if (corners[end] >= 0) continue
    counts.set(slots[end], (counts.get(slots[end]) ?? 0) + end - start - 1)
    start = end + 1
  }
  return counts
}

/** One mesh of the file, which any number of nodes may show. */
export class Surface {
  readonly skin: Skin | undefined
  readonly morphs: Morph[]
  readonly uvSets: string[]
  readonly colored: boolean
  private readonly triangles: Triangles
  private readonly normals: Float32Array
  private readonly counts: Map<number, number>
  private readonly pointCount: number
  private readonly made = new Map<string, Piece[]>()

  constructor(readonly object: FbxObject) {
    const polygons = polygonsOf(object)
    this.pointCount = Math.floor(polygons.points.length / 3)
    this.morphs = morphsOf(object)
    this.counts = triangleCounts(polygons)
    this.uvSets = polygons.uvs.map(({ name }) => name)
    this.triangles = loadTriangles(polygons)
    this.normals = cornerNormals(this.triangles)
    this.colored = this.triangles.color?.some((value) => value < 0.999) ?? false
    this.skin = skinOf(object, this.pointCount, this.triangles.points)
  }

  /** Its geometry moved by `matrix`. Nodes that ask for the same share it. */
  pieces(matrix: Matrix4): Piece[] {
    const key = matrix.elements.join()
    if (!this.made.has(key)) {
      const bySlot = new Map<number, number[]>()
      this.triangles.slots.forEach((slot, corner) => bySlot.get(slot)?.push(corner) ?? bySlot.set(slot, [corner]))
      this.made.set(
        key,
        [...bySlot].map(([slot, corners]) => ({ slot, geometry: this.geometry(slot, corners, matrix) })),
      )
    }
    return this.made.get(key)!
  }

  private geometry(slot: number, corners: number[], matrix: Matrix4): BufferGeometry {
    const { position, color, uvs, points } = this.triangles
    // The loader drops the triangles of no area that a polygon with points in line has. Counts stay those of the tool.
    for (const wanted = 3 * (this.counts.get(slot) ?? 0); corners.length < wanted;) corners.push(corners[0])
    if (matrix.determinant() < 0) corners.reverse()
    const traits: Trait[] = [
      { values: points, size: 1, steps: 1 },
      { values: this.normals, size: 3, steps: 1e4 },
      ...uvs.map((values) => ({ values, size: 2, steps: 1e6 })),
      ...(this.colored ? [{ values: color!, size: 3, steps: 1e4 }] : []),
    ]
    const { index, sources } = weld(corners, traits)
    const floats = (values: ArrayLike<number>, size: number, items = sources): BufferAttribute =>
      gather(new Float32Array(items.length * size), values, items)
    const vertices = sources.map((corner) => points[corner])
    const normalMatrix = new Matrix3()
    if (Math.abs(matrix.determinant()) > FLAT)
      normalMatrix.getNormalMatrix(matrix).multiplyScalar(Math.cbrt(Math.abs(matrix.determinant())))

    const geometry = new BufferGeometry()
    geometry.name = this.object.name
    geometry.setIndex(new BufferAttribute(sources.length < 65_535 ? new Uint16Array(index) : index, 1))
    geometry.setAttribute('position', floats(position, 3).applyMatrix4(matrix))
    geometry.setAttribute('normal', floats(this.normals, 3).applyNormalMatrix(normalMatrix))
    if (this.colored) {
      const colors = floats(color!, 3)
      colors.copyArray(colors.array.map((value) => Math.min(1, Math.max(0, value))))
      geometry.setAttribute('color', colors)
    }
    uvs.forEach((values, set) => {
      const uv = floats(values, 2)
      for (let i = 0; i < uv.count; i++) uv.setY(i, 1 - uv.getY(i))
      geometry.setAttribute(`uv${set || ''}`, uv)
    })
    if (this.skin) {
      geometry.setAttribute('skinIndex', gather(new Uint16Array(vertices.length * 4), this.skin.indices, vertices))
      geometry.setAttribute('skinWeight', floats(this.skin.weights, 4, vertices))
    }
    if (this.morphs.length > 0) this.addMorphs(geometry, vertices, new Matrix3().setFromMatrix4(matrix), normalMatrix)
    return geometry
  }

  private addMorphs(geometry: BufferGeometry, vertices: number[], moves: Matrix3, turns: Matrix3): void {
    if (this.morphs.length * vertices.length > MOST_MORPHED_VERTICES)
      throw this.object.tooLarge(`has ${this.morphs.length} shapes of ${vertices.length} vertices. Export fewer`)
    const [dense, offset] = [new Float32Array(this.pointCount * 3), new Vector3()]
    const targets = (key: 'position' | 'normal', matrix: Matrix3): BufferAttribute[] =>
      this.morphs.map((morph) => {
        dense.fill(0)
        if (morph[key].length === morph.points.length * 3)
          morph.points.forEach((point, i) =>
            offset
              .fromArray(morph[key], i * 3)
              .applyMatrix3(matrix)
              .toArray(dense, point * 3),
          )
        return Object.assign(gather(new Float32Array(vertices.length * 3), dense, vertices), { name: morph.name })
      })
    geometry.morphTargetsRelative = true
    geometry.morphAttributes.position = targets('position', moves)
    if (this.morphs.some(({ normal }) => normal.some((value) => value !== 0)))
      geometry.morphAttributes.normal = targets('normal', turns)
  }
}
