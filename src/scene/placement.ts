import { Euler, Vector3, type EulerOrder, type Object3D } from 'three'
import { describe } from '../formats/describe.js'
import { isPoint, readPoint, type Point } from '../math/point.js'

/** Angles about X, Y and Z in radians. An array may end with their order, such as `'YXZ'`. */
export type Rotation = Point | readonly [number, number, number, EulerOrder] | Euler

export interface Transform {
  /** Where it is in its parent's space, in metres. Default `[0, 0, 0]`. */
  position?: Point
  /** Angles about X, Y and Z, in radians. Default `[0, 0, 0]`. */
  rotation?: Rotation
  /** A factor for all axes, or one for each. Default 1. */
  scale?: Point | number
}

const ZERO: Point = [0, 0, 0]
const vector = new Vector3()
const euler = new Euler()

export function readRotation(rotation: Rotation, target: Euler): Euler {
  const { x, y, z } = readPoint(rotation as Point, vector)
  const order = 'x' in rotation ? (rotation as Partial<Euler>).order : rotation[3]
  return target.set(x, y, z, typeof order === 'string' ? order : 'XYZ')
}

export function readScale(scale: Point | number, target: Vector3): Vector3 {
  return typeof scale === 'number' ? target.setScalar(scale) : readPoint(scale, target)
}

/** What is wrong with a transform, as the end of a sentence, if anything is. */
export function transformFault({ position, rotation, scale }: Transform): string | undefined {
  if (position !== undefined && !isPoint(position)) return `position ${describe(position)}. Give three finite numbers.`
  if (rotation !== undefined && !isPoint(rotation)) return `rotation ${describe(rotation)}. Give three finite angles.`
  if (scale !== undefined && !Number.isFinite(scale) && !isPoint(scale)) {
    return `scale ${describe(scale)}. Give one finite number, or three.`
  }
  return undefined
}

/** Applies transform props only when their values change, so that a render does not undo what a tick has moved. */
export class Placement {
  readonly position = new Vector3()
  readonly rotation = new Euler()
  readonly scale = new Vector3(1, 1, 1)

  /** Returns whether anything changed. */
  apply(object: Object3D, { position = ZERO, rotation = ZERO, scale = 1 }: Transform): boolean {
    const moved = !readPoint(position, vector).equals(this.position)
    if (moved) object.position.copy(this.position.copy(vector))
    const turned = !readRotation(rotation, euler).equals(this.rotation)
    if (turned) object.rotation.copy(this.rotation.copy(euler))
    const scaled = !readScale(scale, vector).equals(this.scale)
    if (scaled) object.scale.copy(this.scale.copy(vector))
    return moved || turned || scaled
  }
}
