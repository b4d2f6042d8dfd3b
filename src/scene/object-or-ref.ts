import type { Object3D } from 'three'
import type { NameOrObject, ObjectOrRef, RayOptions } from '../contracts/rays.js'
import { answersTo } from '../kernel/names.js'

/** The object itself, or what a ref holds. An Object3D may have a `current` of its own, so that cannot tell them apart. */
export const objectIn = (given: ObjectOrRef | null | undefined): Object3D | null =>
  (given as Partial<Object3D> | null | undefined)?.isObject3D
    ? (given as Object3D)
    : ((given as Exclude<ObjectOrRef, Object3D> | null | undefined)?.current ?? null)

export const isObjectOrRef = (value: unknown): value is ObjectOrRef =>
  typeof value === 'object' && value !== null && ('isObject3D' in value || 'current' in value)

/** Whether a name, an object or a ref means this object. A name that several share means each of them. */
const standsFor = (given: NameOrObject | null | undefined, object: Object3D): boolean =>
  typeof given === 'string' ? given !== '' && answersTo(object, given, '') : object === objectIn(given)

/** Whether an object is, or is inside, what a name, an object or a ref means. */
export function isWithin(object: Object3D, given: NameOrObject | null | undefined): boolean {
  for (let at: Object3D | null = object; given && at; at = at.parent) if (standsFor(given, at)) return true
  return false
}

/** Whether a ray or a cast is to pass through an object. */
export function isExcluded(object: Object3D, exclude: RayOptions['exclude']): boolean {
  if (!exclude || typeof exclude === 'string' || !('length' in exclude)) return isWithin(object, exclude)
  for (let i = 0; i < exclude.length; i++) if (isWithin(object, exclude[i])) return true
  return false
}
