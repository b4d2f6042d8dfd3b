import { Matrix4, type Mesh, type Object3D, type Vector3 } from 'three'
import { trueMatrix } from '../scene/true-matrix.js'

/** Eyes are this share of the way up. */
const HEAD = 0.9
/** The heads of the player standing and crouching, in metres. */
const STANDING = 1.6
const CROUCHING = 0.9

type Someone = Object3D & { component?: string; height?: number; crouching?: boolean; isCamera?: boolean }

const matrix = new Matrix4()
/** The lowest and the highest point so far. */
const span = new Float64Array(2)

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
    span[0] = Infinity
    span[1] = -Infinity
    enclose(object)
    if (span[0] <= span[1]) origin.y = span[0] + (span[1] - span[0]) * HEAD
  }
}

function enclose(object: Object3D & Partial<Pick<Mesh, 'isMesh' | 'geometry'>>): void {
  const { geometry, children } = object
  if (object.isMesh && geometry) {
    if (!geometry.boundingBox) geometry.computeBoundingBox()
    const { min, max } = geometry.boundingBox!
    const m = trueMatrix(object, matrix).elements
    const middle = m[13] + (m[1] * (min.x + max.x) + m[5] * (min.y + max.y) + m[9] * (min.z + max.z)) / 2
    const half =
      (Math.abs(m[1]) * (max.x - min.x) + Math.abs(m[5]) * (max.y - min.y) + Math.abs(m[9]) * (max.z - min.z)) / 2
    // An empty geometry gives NaN, which loses both comparisons.
    if (middle - half < span[0]) span[0] = middle - half
    if (middle + half > span[1]) span[1] = middle + half
  }
  for (let i = 0; i < children.length; i++) enclose(children[i])
}
