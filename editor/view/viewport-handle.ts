import type { Engine } from '../../src/kernel/engine.js'

/** The type of drag data that the view takes from a panel. The data is the JSON of a `NewThing`. */
export const DRAG_TYPE = 'application/x-footlight-node'

/** A component that is not in the level yet. Its `position` is an offset from the surface that it is put on. */
export interface NewThing {
  readonly type: string
  readonly props?: Readonly<Record<string, unknown>>
  readonly children?: readonly NewThing[]
}

/** What the panels can ask of the view. */
export interface ViewportHandle {
  /** The engine that is drawing: the editor's, or while playing the game's. Null until it has been made. */
  readonly engine: Engine | null
  /** Moves the camera so that these nodes fill the view. With none, the whole level does. */
  frame(ids?: Iterable<string>): void
  /** The `position` for a new thing under `parent`: on what is in the middle of the view, plus `offset`, and snapped. */
  placeFor(offset?: readonly number[], parent?: string): [number, number, number]
  /** Adds a thing on what is in the middle of the view, and selects it. Returns its id. */
  add(thing: NewThing): string | undefined
}
