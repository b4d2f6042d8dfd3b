import type { Engine } from './engine.js'

/** Code that a game fetches only if it needs it. The game counts as loading meanwhile, so the first scene and tests wait for it. */
export class Download<T> {
  /** Undefined until it has come. */
  code: T | undefined
  /** Whether a request for it has failed. Later ones are then ignored. */
  failed = false
  private readonly waiting = new Set<(code: T) => void>()
  private asked = false
  private stalling = false

  constructor(
    protected readonly engine: Engine,
    private readonly noun: string,
    private readonly fetch: () => Promise<T>,
  ) {}

  /**
   * Starts the fetch, if nothing has. `receiver` is called when the code is here, which may be at once. Ticks go on meanwhile.
   * One that is already waiting is called only once.
   */
  request(receiver?: (code: T) => void): void {
    if (this.code) return receiver?.(this.code)
    if (receiver && !this.failed) this.waiting.add(receiver)
    if (!this.asked) void this.receive().finally(this.engine.loading.hold())
  }

  /** Begins something once the code is here. The result ends it, or sees that it never begins. */
  use(begin: (code: T) => () => void): () => void {
    let end: (() => void) | null | undefined
    this.request((code) => end === null || (end = begin(code)))
    return () => {
      end?.()
      end = null
    }
  }

  /** Runs no tick until the code is here, for when a tick could tell that it is missing. */
  stall(): void {
    if (this.code || this.stalling) return
    this.stalling = true
    void this.receive().finally(this.engine.loading.hold(true))
  }

  /** For a caller that holds `loading` and reports a failure itself. */
  async get(): Promise<T> {
    if (!this.code) this.supply(await this.fetch())
    return this.code!
  }

  /** Gives it code that has come with another import, so that nothing waits. */
  supply(code: T): void {
    this.code ??= code
    if (!this.engine.disposed) for (const receiver of this.waiting) receiver(code)
    this.waiting.clear()
  }

  private async receive(): Promise<void> {
    this.asked = true
    try {
      await this.get()
    } catch (error) {
      if (!this.failed)
        this.engine.log.error(
          `The code for ${this.noun} did not load, so there are none until the page is reloaded`,
          error,
        )
      this.failed = true
    }
  }
}
