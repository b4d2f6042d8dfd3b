/** One stay of a level in the game, from its loading to its unloading. */
export interface Origin {
  readonly scope: string
  /** The tick at which it was unloaded. */
  ended?: number
}

/** Knows which level's code is running, so that what it makes and never frees can be traced to it. */
export class Origins {
  current: Origin | undefined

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
