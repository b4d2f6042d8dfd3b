import type { EditSession } from '../../src/editing/session.js'
import type { NewThing, ViewportHandle } from '../view/viewport-handle.js'

/** Adds a thing at its parent's origin, or with no parent on what is in the middle of the view. */
export function addThing(session: EditSession, view: ViewportHandle | null, thing: NewThing, parent?: string): void {
  if (parent === undefined && view?.engine) view.add(thing)
  else session.add(thing, { parent })
}
