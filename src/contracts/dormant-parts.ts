/**
 * What the latest load had for parts that the game has yet to make, as when the only level that uses one is away. Later
 * saves keep it, until the part takes it. It has not been checked.
 */
export class DormantParts {
  /** Only a part whose state outlasts its components, and names none of them, can take that up late. */
  static readonly keys = ['distortion']
  readonly states = new Map<string, unknown>()

  take(key: string): unknown {
    const state = this.states.get(key)
    this.states.delete(key)
    return state
  }
}
