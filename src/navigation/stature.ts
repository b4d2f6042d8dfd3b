import { Box3, Matrix4, type Mesh, type Object3D, type Vector3 } from 'three'
import { trueMatrix } from '../scene/true-matrix.js'

/** Eyes are this share of the way up. */
const HEAD = 0.9
/** The heads of the player standing and crouching, in metres. */
const STANDING = 1.6
const CROUCHING = 0.9

type Someone = Object3D & { component?: string; height?: number; crouching?: boolean; isCamera?: boolean }

const matrix = new Matrix4()
const part = new Box3()
const bounds = new Box3()

export function isInAgent(object: Object3D): boolean {
  for (let at: Someone | null = object; at; at = at.parent) if (at.component === 'NavAgent') return true
  return false
}

/** Cameras and the player look down -Z, and all else down +Z, as glTF models do. */
export const looksBackwards = (object: Someone): boolean => object.isCamera === true || object.component === 'Player'

/** Moves an object's origin in the world up to where it sees from and is seen. */
export function raiseToHead(object: Someone, origin: Vector3): void {
  if (object.component === 'NavAgent') origin.y += object.height! * HEAD
  else if (object.component === 'Player') origin.y += object.crouching ? CROUCHING : STANDING
  else if (!object.isCamera) {
    bounds.makeEmpty()
    enclose(object)
    if (!bounds.isEmpty()) origin.y = bounds.min.y + (bounds.max.y - bounds.min.y) * HEAD
  }
}

function enclose(object: Object3D & Partial<Pick<Mesh, 'isMesh' | 'geometry'>>): void {
  const { geometry, children } = object
  if (object.isMesh && geometry) {
    if (!geometry.boundingBox) geometry.computeBoundingBox()
    bounds.union(part.copy(geometry.boundingBox!).applyMatrix4(trueMatrix(object, matrix)))
  }
  for (let i = 0; i < children.length; i++) enclose(children[i])
}
