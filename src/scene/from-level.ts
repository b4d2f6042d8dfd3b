import { Matrix4, type Object3D, type Vector3 } from 'three'
import { trueMatrix } from './true-matrix.js'

const matrix = new Matrix4()

/** Takes a point from a level's space, if there is a level, to the world's. */
export const fromLevel = (point: Vector3, level: Object3D | null): Vector3 =>
  level ? point.applyMatrix4(trueMatrix(level, matrix)) : point
