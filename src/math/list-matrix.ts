import type { Matrix4 } from 'three'

/** As `matrix.toArray()`. Once that has grown an array, V8 boxes every number that three uploads through it. */
export const listMatrix = (matrix: Matrix4): number[] => [...matrix.elements]
