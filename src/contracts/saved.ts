import type { Object3D } from 'three'
import type { Shape } from '../formats/shape.js'

export { is, type Shape, type Shaped } from '../formats/shape.js'

/** How saved state refers to an object: by an identity that is the same in a new game. */
export interface Identities {
  /** Nodes and whatever else JSX put in the scene have one. The insides of a model do not. */
  idOf(object: object | null | undefined): string | undefined
  find(id: string | null | undefined): Object3D | undefined
  /** The instances of a holding's class, by identity, in the order of the JSX. */
  held<T extends object>(type: abstract new (...parameters: never[]) => T): Map<string, T>
}

/** What one level, or the whole game, holds: those members of a save. It may be put in a part's state as it is. */
export interface ScopeState {
  state: Record<string, unknown>
  random: Record<string, number[]>
  actors: Record<string, Record<string, unknown>>
}

/** When a part or an aspect is restored. A lower order is earlier. Poses are restored before any of them. */
export const RestoreOrder = {
  animation: -200,
  default: 0,
  physics: 50,
  cameras: 100,
} as const

/**
 * What a system keeps in a save, under `systems[key]`. Register it with `engine.system(SavedState).add(part)`.
 *
 * A load checks every part, holds the ticks, sets the tick and `useSaved` state, and runs each `prepare`. It commits
 * and waits for `engine.loading`, and does the same for parts that were added meanwhile. Then, with no wait between
 * them, it restores poses, then aspects and parts in order, and last the random streams.
 *
 * State is plain data. It is copied on the way out and in, and NaN, the infinities and -0 survive JSON.
 */
export interface SavedPart<T = unknown> {
  readonly key: string
  readonly order?: number
  /** It must accept what every earlier release wrote. */
  readonly shape: Shape<T>
  /** Changes nothing. Undefined leaves the part out. */
  save(ids: Identities): T | undefined
  /** Decides what exists, such as which levels are loaded. */
  prepare?(state: T | undefined): void | Promise<void>
  /** With no state, it goes back to how it begins. It sends no event. `game` is the state of the whole game that is being loaded. */
  restore?(state: T | undefined, ids: Identities, game?: ScopeState): void
}

/**
 * What a system keeps for each node, under `actors[id][key]`. Register it once for all nodes, with
 * `engine.system(SavedState).addAspect(aspect)`. A level also remembers its nodes' aspects while it is unloaded.
 */
export interface SavedAspect<T = unknown> {
  readonly key: string
  readonly order?: number
  readonly shape: Shape<T>
  /** Called for every node, and changes nothing. Undefined for one that is not this system's, or is as it began. */
  save(node: Object3D, ids: Identities): T | undefined
  /** Called for every node, those with no state too. */
  restore(node: Object3D, state: T | undefined, ids: Identities): void
}

/**
 * The same for each instance of a class that is no node: one that a component holds as state or a memo, or a plain three
 * object. With only `key` and `type` the instances just get identities, for a part that keeps them together.
 */
export interface SavedHolding<Held extends object = object, T = unknown> {
  readonly key: string
  readonly type: abstract new (...parameters: never[]) => Held
  readonly order?: number
  readonly shape?: Shape<T>
  save?(held: Held, ids: Identities): T | undefined
  restore?(held: Held, state: T | undefined, ids: Identities): void
}

/** Where systems register what they keep in a save. */
export class SavedState {
  readonly parts = new Set<SavedPart>()
  readonly aspects = new Set<SavedAspect>()
  readonly holdings = new Set<SavedHolding>()
  /** Whether a load is under way. */
  restoring = false

  /** Returns the function that withdraws it. */
  add<T>(part: SavedPart<T>): () => void {
    this.parts.add(part)
    return () => void this.parts.delete(part)
  }

  /** Returns the function that withdraws it. */
  addAspect<T>(aspect: SavedAspect<T>): () => void {
    this.aspects.add(aspect)
    return () => void this.aspects.delete(aspect)
  }

  addHolding<Held extends object, T>(holding: SavedHolding<Held, T>): void {
    this.holdings.add(holding)
  }
}
