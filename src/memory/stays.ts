import type { Origin } from './origins.js'

/** The stay of each level that is loaded. */
export class Stays {
  /** The level whose code added an object to the scene. */
  readonly objects = new WeakMap<object, Origin | undefined>()
  private readonly open = new Map<string, Origin>()

  /** Whether any level is loaded. */
  get tracing(): boolean {
    return this.open.size > 0
  }

  /** The present stay of the level at that path. There is none outside all levels. */
  of(scope: string): Origin | undefined {
    if (scope && !this.open.has(scope)) this.open.set(scope, { scope })
    return this.open.get(scope)
  }

  end(scope: string, tick: number): Origin {
    const origin = this.open.get(scope) ?? { scope }
    origin.ended = tick
    this.open.delete(scope)
    return origin
  }
}
