import { Box3, Matrix4, type BufferGeometry, type InstancedMesh, type Mesh, type Object3D } from 'three'
import type { MaybeLazy } from '../../contracts/animation.js'
import { transformBox } from '../../math/transform-box.js'
import { SkinnedPart } from '../../render/skinned-part.js'

const local = new Box3()
const relative = new Matrix4()
const placed = new Matrix4()
const WORLD = new Matrix4()

export function ownBox(geometry: BufferGeometry): Box3 {
  if (!geometry.boundingBox) geometry.computeBoundingBox()
  return geometry.boundingBox!
}

/** Whether it has a place and a size. What is never culled is put in place by its shader, as the sky and particles are. */
export function hasBounds(object: Object3D): object is Mesh {
  return (object as Partial<Mesh>).geometry !== undefined && (object.frustumCulled || 'owner' in object)
}

/**
 * Grows a box round one mesh as it was drawn. `into` leads from the world to the box's space; null is the world itself.
 * three's `setFromObject` would update matrices, and skin every vertex.
 */
export function encloseMesh(mesh: Mesh & MaybeLazy, into: Matrix4 | null, bounds: Box3): void {
  mesh.lazyPose?.pose()
  if (mesh instanceof SkinnedPart && mesh.flesh) {
    mesh.enclose(local)
    if (into) transformBox(local, into, local)
  } else {
    if (!(mesh as Partial<InstancedMesh>).isInstancedMesh) local.copy(ownBox(mesh.geometry))
    else encloseInstances(mesh as InstancedMesh)
    if (local.isEmpty()) return
    transformBox(local, into ? relative.multiplyMatrices(into, mesh.matrixWorld) : mesh.matrixWorld, local)
  }
  bounds.union(local)
}

function encloseInstances(mesh: InstancedMesh): void {
  if (!mesh.boundingBox) mesh.computeBoundingBox()
  local.copy(mesh.boundingBox!)
}

/** The matrix that takes the unit cube to a box in the space of `space`, or of the world. It is overwritten by the next call. */
export function boxMatrix({ min, max }: Box3, space = WORLD): Matrix4 {
  const m = space.elements
  const out = placed.elements
  const x = (min.x + max.x) / 2
  const y = (min.y + max.y) / 2
  const z = (min.z + max.z) / 2
  for (let i = 0; i < 3; i++) {
    out[i] = m[i] * (max.x - min.x)
    out[4 + i] = m[4 + i] * (max.y - min.y)
    out[8 + i] = m[8 + i] * (max.z - min.z)
    out[12 + i] = m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i]
  }
  return placed
}
