import type { Object3D } from 'three'
import type { Collider } from './rapier.js'
import type { Space } from './space.js'

const isLoose = (collider: Collider): boolean => collider.parent()?.isDynamic() ?? false

function isWithin(inner: Object3D, outer: Object3D): boolean {
  let at = inner.parent
  while (at && at !== outer) at = at.parent
  return at !== null
}

/** Whether an object takes a collider along wherever it goes, as a character does its sword. */
export const carries = (space: Space, bearer: Object3D, collider: Collider): boolean =>
  isWithin(space.ownerOf(collider).actor, bearer) && !isLoose(collider)

/** Whether one takes the other along, as an agent does its shield. */
export function goTogether(space: Space, collider: Collider, other: Collider): boolean {
  if (isLoose(collider) || isLoose(other)) return false
  const [one, two] = [space.ownerOf(collider).actor, space.ownerOf(other).actor]
  return one === two || isWithin(two, one) || isWithin(one, two)
}
