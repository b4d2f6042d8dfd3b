import { is, RestoreOrder, SavedState } from '../contracts/saved.js'
import type { Engine } from '../kernel/engine.js'
import { POSE } from '../scene/motion.js'
import type { ActorsObject } from './actors.js'

const isActors = (node: object): node is ActorsObject => 'restoreCopies' in node

/** Keeps in saves the copies of an `<Actors>` that are no longer as its props have them. */
export class SavedCopies {
  constructor(engine: Engine) {
    engine.system(SavedState).addAspect({
      key: 'copies',
      order: RestoreOrder.animation - 1,
      shape: is.object({ poses: is.record(is.numbers(POSE)), colors: is.record(is.numbers(3)) }),
      save: (node) => (isActors(node) ? node.saveCopies() : undefined),
      restore: (node, state) => void (isActors(node) && node.restoreCopies(state)),
    })
  }
}
