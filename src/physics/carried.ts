import type { Object3D } from 'three'
import { isWithin } from '../scene/object-or-ref.js'
import type { PhysicsWorld } from './physics-world.js'
import type { Collider } from './rapier.js'
import type { Space } from './space.js'

const isLoose = (collider: Collider): boolean => collider.parent()?.isDynamic() ?? false

/** Whether an object takes a collider along wherever it goes, as a character does its sword. */
export const carries = (space: Space, bearer: Object3D, collider: Collider): boolean =>
  isWithin(space.ownerOf(collider).actor, bearer) && !isLoose(collider)

/** Whether one takes the other along, as an agent does its shield. */
export function goTogether(space: Space, collider: Collider, other: Collider): boolean {
  if (isLoose(collider) || isLoose(other)) return false
  const [one, two] = [space.ownerOf(collider).actor, space.ownerOf(other).actor]
  return isWithin(two, one) || isWithin(one, two)
}

/** Whether a collider is that of a body which a trigger is inside, or is carried by a character or an agent that it is inside. */
export function goesWith(world: PhysicsWorld, trigger: Object3D, collider: Collider): boolean {
  const { actor } = world.space.ownerOf(collider)
  for (let above = trigger.parent; above; above = above.parent)
    if (above === actor || (world.walks(above) && carries(world.space, above, collider))) return true
  return false
}
