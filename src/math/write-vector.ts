import type { Vector3 } from 'three'

/** As `vector.toArray(target, at)`, which has seen so many kinds of array that V8 boxes each number for it. */
export function writeVector(vector: Readonly<Vector3>, target: Record<number, number>, at = 0): void {
  target[at] = vector.x
  target[at + 1] = vector.y
  target[at + 2] = vector.z
}

/** As `target.fromArray(source, at)`, for the same reason. */
export function readVector(source: Float64Array, target: Vector3, at = 0): void {
  target.x = source[at]
  target.y = source[at + 1]
  target.z = source[at + 2]
}
