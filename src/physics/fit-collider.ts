import { Box3, FrontSide, Matrix4, Quaternion, Vector3, type Mesh } from 'three'
import type { BodyShape } from '../contracts/bodies.js'
import { transformBox } from '../math/transform-box.js'
import { matrixObstacle } from '../render/batchable.js'
import type { ColliderDesc, Rapier } from './rapier.js'

/** A mesh, and the matrix from its space to the body's. V8 would make a literal among its old objects, where it outlives its level. */
export class Piece {
  constructor(
    readonly mesh: Mesh,
    readonly matrix: Matrix4,
  ) {}
}

export interface Fit {
  readonly desc: ColliderDesc
  /** About how much memory Rapier needs for it. */
  readonly bytes: number
}

/** A flat mesh gets a slab this thick, behind its face. In metres. */
const SLAB = 0.1
/** Thinner than this is flat. In metres. */
const FLAT = 1e-4
/** Sizes within this share of each other make a round section. */
const ROUND = 0.01
const PRIMITIVE_BYTES = 256

const point = new Vector3()
const box = new Box3()
const bounds = new Box3()
const scale = new Vector3()
const turn = new Quaternion()

function isTurned({ elements }: Matrix4): boolean {
  let used = 0
  for (let i = 0; i < 11; i++) if (Math.abs(elements[i]) > 1e-9) used++
  return used > 3
}

/** Sets `bounds`. */
function measure(pieces: readonly Piece[]): void {
  bounds.makeEmpty()
  for (const {
    mesh: { geometry },
    matrix,
  } of pieces) {
    if (!geometry.boundingBox) geometry.computeBoundingBox()
    // The box of a turned box is loose, so a turned mesh is measured by its vertices.
    if (!isTurned(matrix)) bounds.union(transformBox(geometry.boundingBox!, matrix, box))
    else
      for (let i = 0; i < geometry.attributes.position.count; i++)
        bounds.expandByPoint(point.fromBufferAttribute(geometry.attributes.position, i).applyMatrix4(matrix))
  }
}

function verticesOf(pieces: readonly Piece[]): Float32Array {
  const vertices = new Float32Array(
    pieces.reduce((sum, { mesh }) => sum + mesh.geometry.attributes.position.count * 3, 0),
  )
  let at = 0
  for (const { mesh, matrix } of pieces) {
    const { position } = mesh.geometry.attributes
    for (let i = 0; i < position.count; i++, at += 3)
      point.fromBufferAttribute(position, i).applyMatrix4(matrix).toArray(vertices, at)
  }
  return vertices
}

function fitTriangles(rapier: Rapier, pieces: readonly Piece[]): Fit | undefined {
  const indices: number[] = []
  let base = 0
  for (const { mesh, matrix } of pieces) {
    const { index, attributes } = mesh.geometry
    const corners = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2]
    for (let i = 0; i + 2 < (index ?? attributes.position).count; i += 3) {
      for (const corner of corners) indices.push(base + (index ? index.getX(i + corner) : i + corner))
    }
    base += attributes.position.count
  }
  if (indices.length === 0) return undefined
  // Smoothing the seams keeps a sliding crate from tripping on them, but leaves the backs of the triangles open.
  const oneSided = pieces.every(({ mesh }) => [mesh.material].flat().every(({ side }) => side === FrontSide))
  const vertices = verticesOf(pieces)
  const desc = rapier.ColliderDesc.trimesh(
    vertices,
    Uint32Array.from(indices),
    oneSided ? rapier.TriMeshFlags.FIX_INTERNAL_EDGES : undefined,
  )
  return { desc, bytes: vertices.byteLength + indices.length * 24 }
}

/** Whether the points span a volume. Rapier cannot wrap ones that lie in a plane. */
function hasVolume(vertices: Float32Array): boolean {
  const origin = new Vector3().fromArray(vertices)
  const axes: Vector3[] = []
  for (let at = 3; at < vertices.length && axes.length < 3; at += 3) {
    point.fromArray(vertices, at).sub(origin)
    for (const axis of axes) point.addScaledVector(axis, -point.dot(axis))
    if (point.length() > FLAT * 10) axes.push(point.clone().normalize())
  }
  return axes.length === 3
}

function fitHull(rapier: Rapier, pieces: readonly Piece[]): Fit | undefined {
  const vertices = verticesOf(pieces)
  const desc = hasVolume(vertices) && rapier.ColliderDesc.convexHull(vertices)
  return desc ? { desc, bytes: PRIMITIVE_BYTES + vertices.byteLength } : undefined
}

/** Fits it to `bounds`. */
function fitPrimitive({ ColliderDesc }: Rapier, shape: BodyShape): Fit {
  const { min, max } = bounds
  if (max.x - min.x < FLAT) min.x -= SLAB
  if (max.y - min.y < FLAT) min.y -= SLAB
  if (max.z - min.z < FLAT) min.z -= SLAB
  const { x, y, z } = bounds.getSize(point).multiplyScalar(0.5)
  const radius = Math.max(x, z)
  let desc = ColliderDesc.cuboid(x, y, z)
  if (shape === 'sphere') desc = ColliderDesc.ball(Math.max(radius, y))
  if (shape === 'cylinder') desc = ColliderDesc.cylinder(y, radius)
  // A figure with its arms out is wider than a capsule of its height can be.
  if (shape === 'capsule') desc = ColliderDesc.capsule(Math.max(y - radius, 0), Math.min(radius, y))
  const centre = bounds.getCenter(point)
  return { desc: desc.setTranslation(centre.x, centre.y, centre.z), bytes: PRIMITIVE_BYTES }
}

const differs = (a: number, b: number): boolean => Math.abs(Math.abs(a / b) - 1) > ROUND

/** Whether a built-in shape has been stretched into something that Rapier's shape of that name is not. */
function isDistorted(shape: BodyShape, matrix: Matrix4): boolean {
  if (matrixObstacle(matrix) === 'sheared') return true
  if (shape === 'box') return false
  matrix.decompose(point, turn, scale)
  return differs(scale.x, scale.z) || (shape !== 'cylinder' && differs(scale.x, scale.y))
}

/** A collider round some meshes, or nothing if they have no extent. `drawn` is their built-in shape, if they are one. */
export function fitCollider(
  rapier: Rapier,
  shape: BodyShape,
  pieces: readonly Piece[],
  drawn?: string,
): Fit | undefined {
  measure(pieces)
  const extent = bounds.getSize(point).length()
  if (!(extent > FLAT && extent < Infinity)) return undefined
  if (shape === 'world') return fitTriangles(rapier, pieces)
  const wrap = shape === 'hull' || (shape === drawn && isDistorted(shape, pieces[0].matrix))
  return (wrap && fitHull(rapier, pieces)) || fitPrimitive(rapier, shape)
}
