import type { Object3D } from 'three'
import type { Engine } from '../kernel/engine.js'
import { createRandom } from '../math/random.js'

/** A whole number from the game's seed and an object's name and place. A stream would make it depend on the order of loading. */
export function placeSeed(engine: Engine, purpose: string, object: Object3D): number {
  let key = `${purpose} ${object.name} ${object.position.toArray().join()}`
  object.traverseAncestors(({ position }) => (key += ` ${position.toArray().join()}`))
  return Math.floor(createRandom(engine.seed, key)() * 2 ** 30)
}
