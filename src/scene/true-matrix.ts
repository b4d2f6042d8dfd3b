import { Matrix4, type Object3D } from 'three'

const step = new Matrix4()

/** An object's matrix as its `position`, `quaternion` and `scale` say, never blended between ticks. */
export function trueLocalMatrix(object: Object3D, target: Matrix4): Matrix4 {
  return object.matrixAutoUpdate
    ? target.compose(object.position, object.quaternion, object.scale)
    : target.copy(object.matrix)
}

/**
 * The matrix from an object's space to that of the ancestor `within`, or to the world.
 * The simulation reads this and not `matrixWorld`, which holds what was last drawn and so depends on the frame rate.
 */
export function trueMatrix(object: Object3D | null, target: Matrix4, within: Object3D | null = null): Matrix4 {
  target.identity()
  for (let at = object; at && at !== within; at = at.parent) target.premultiply(trueLocalMatrix(at, step))
  return target
}
