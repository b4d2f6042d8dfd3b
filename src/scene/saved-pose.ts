import { Euler, Quaternion, type EulerOrder, type Object3D } from 'three'
import { is, type Shaped } from '../formats/shape.js'
import { turnFromEuler } from '../math/portable-turns.js'
import type { Placement } from './placement.js'

export const savedPose = is.object({
  position: is.optional(is.numbers(3)),
  quaternion: is.optional(is.numbers(4)),
  /** In place of the quaternion, when it was the angles that were set: they hold whole turns too. */
  rotation: is.optional(is.numbers(3)),
  order: is.optional(is.oneOf<EulerOrder>('XYZ', 'YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY')),
  scale: is.optional(is.numbers(3)),
  visible: is.optional(is.boolean),
})

export type SavedPose = Shaped<typeof savedPose>

const quaternion = new Quaternion()
const euler = new Euler()

/** What differs from the props, so that a new release of a game can move what its players have not. */
export function savePose(object: Object3D, given?: Placement): SavedPose {
  const { position, rotation, scale } = object
  const pose: SavedPose = {}
  // A save with NaN in it could not be loaded.
  if (!Number.isFinite(position.lengthSq() + object.quaternion.lengthSq() + scale.lengthSq())) return pose
  const byAngles = turnFromEuler(rotation, quaternion).equals(object.quaternion)
  if (!given?.position.equals(position)) pose.position = position.toArray()
  if (!byAngles || !given?.rotation.equals(rotation)) {
    if (byAngles) pose.rotation = [rotation.x, rotation.y, rotation.z]
    else pose.quaternion = object.quaternion.toArray()
    if (rotation.order !== 'XYZ') pose.order = rotation.order
  }
  if (!given?.scale.equals(scale)) pose.scale = scale.toArray()
  return pose
}

/** Returns whether the object was anywhere else. */
export function restorePose(object: Object3D, pose: SavedPose, given?: Placement): boolean {
  const before = [...object.position, ...object.quaternion, ...object.scale]
  const { position = given?.position.toArray(), scale = given?.scale.toArray(), order = 'XYZ' } = pose
  if (position) object.position.fromArray(position)
  if (scale) object.scale.fromArray(scale)
  if (pose.quaternion) {
    object.rotation.order = order
    object.quaternion.fromArray(pose.quaternion)
  } else if (pose.rotation) object.rotation.copy(euler.set(pose.rotation[0], pose.rotation[1], pose.rotation[2], order))
  else if (given) object.rotation.copy(given.rotation)
  return [...object.position, ...object.quaternion, ...object.scale].some((value, i) => value !== before[i])
}
