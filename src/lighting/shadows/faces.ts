import { Matrix4, type Box3, type Camera, type Vector3 } from 'three'
import { ALL_ROUND, type Reach } from '../reach.js'

/** Face `n` of a light's cube looks along axis `n % 3`, backwards if `n >= 3`. A set of faces is a bit for each. */
export const ALL_FACES = 0b111111
/** Each face sees this many texels past its edge, so that the filter never reads its neighbour. */
export const BORDER = 3
/** Nothing nearer to a light than this casts a shadow. In metres. */
export const NEAR = 0.05
/** The tangent of a face's half angle, at the smallest size, where the border is widest. */
const WIDEST = 1.08
/** A face looks from this far behind its light, in metres. SwiftShader gives a wrong depth to a triangle with a corner at w = 0, as on a grid. */
const SETBACK = 1e-4

/** Where a light looks from, and how far. */
export interface Viewpoint {
  readonly from: Vector3
  readonly radius: number
}

/** The faces that see any of a box in world space. */
export function facesSeeingBox({ min, max }: Box3, { from, radius }: Viewpoint): number {
  const x = Math.max(min.x - from.x, from.x - max.x, 0)
  const y = Math.max(min.y - from.y, from.y - max.y, 0)
  const z = Math.max(min.z - from.z, from.z - max.z, 0)
  if (!(x * x + y * y + z * z <= radius * radius)) return 0
  const offX = Math.max(y, z) / WIDEST
  const offY = Math.max(x, z) / WIDEST
  const offZ = Math.max(x, y) / WIDEST
  const ahead = (max.x - from.x >= offX ? 1 : 0) | (max.y - from.y >= offY ? 2 : 0) | (max.z - from.z >= offZ ? 4 : 0)
  return (
    ahead | (from.x - min.x >= offX ? 8 : 0) | (from.y - min.y >= offY ? 16 : 0) | (from.z - min.z >= offZ ? 32 : 0)
  )
}

/** The faces that a light shines through. */
export function facesLit({ angle, direction }: Reach): number {
  if (angle === ALL_ROUND) return ALL_FACES
  const reach = -Math.sin(angle) * Math.sqrt(1 + WIDEST * WIDEST)
  let faces = 0
  for (let face = 0; face < 6; face++) {
    const axis = face % 3
    const ahead = direction.getComponent(axis) * (face < 3 ? WIDEST : -WIDEST)
    const aside = Math.max(
      Math.abs(direction.getComponent((axis + 1) % 3)),
      Math.abs(direction.getComponent((axis + 2) % 3)),
    )
    if (ahead - aside >= reach) faces |= 1 << face
  }
  return faces
}

export function countFaces(faces: number): number {
  let count = 0
  for (let rest = faces; rest !== 0; rest &= rest - 1) count++
  return count
}

/** Each face's right is the axis before its own and its up the one after, as the shader has them. */
const ROTATIONS = [0, 1, 2, 3, 4, 5].map((face) => {
  const [axis, sign] = [face % 3, face < 3 ? 1 : -1]
  const rotation = new Matrix4().makeScale(0, 0, 0)
  rotation.elements[(axis + 2) % 3] = sign
  rotation.elements[4 + ((axis + 1) % 3)] = 1
  rotation.elements[8 + axis] = -sign
  return rotation
})

/** Aims a camera through a face of `size` texels. It has no far plane, so depth is `1 - NEAR / distance` at any range. */
export function aimThrough(camera: Camera, from: Vector3, face: number, size: number): void {
  const zoom = 1 - (2 * BORDER) / size
  camera.matrixWorld.copy(ROTATIONS[face]).setPosition(from)
  camera.matrixWorldInverse.copy(camera.matrixWorld).invert()
  camera.projectionMatrix.set(zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, -1, SETBACK - 2 * NEAR, 0, 0, -1, SETBACK)
}
