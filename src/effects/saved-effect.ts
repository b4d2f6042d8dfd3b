import { SavedState } from '../contracts/saved.js'
import type { Shape } from '../formats/shape.js'
import type { Engine } from '../kernel/engine.js'

interface Kept<T> {
  save(): T | undefined
  restore(state: T | undefined): void
}

/** Keeps what the nodes of one class say of themselves. The first of them to mount calls it, and the rest change nothing. */
export function keepEffect<T>(engine: Engine, key: string, shape: Shape<T>, type: new () => Kept<T>): void {
  const registry = engine.system(SavedState)
  if ([...registry.aspects].some((aspect) => aspect.key === key)) return
  registry.addAspect({
    key,
    shape,
    save: (node) => (node instanceof type ? node.save() : undefined),
    restore: (node, state) => void (node instanceof type && node.restore(state)),
  })
}
