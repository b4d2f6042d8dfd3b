/** One stay of a level in the game, from its loading to its unloading. */
export interface Origin {
  readonly scope: string
  /** The tick at which it was unloaded. */
  ended?: number
}

/** Knows which level's code is running, so that what it makes and never frees can be traced to it. */
export class Origins {
  current: Origin | undefined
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

  /** Runs `work` as a level's code, or as no level's. */
  as<T>(origin: Origin | undefined, work: () => T): T {
    const { current } = this
    this.current = origin
    try {
      return work()
    } finally {
      this.current = current
    }
  }

  readonly leave = (): void => (this.current = undefined)
}
