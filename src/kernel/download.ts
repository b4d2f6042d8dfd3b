import type { Engine } from './engine.js'

/**
 * Code that a game fetches only if it needs it. The game counts as loading meanwhile, so the first scene and tests wait for it.
 * It suits only what draws: a live game goes on ticking without it.
 */
export class Download<T> {
  /** Undefined until it has come. */
  code: T | undefined
  private waiting: ((code: T) => void)[] | undefined

  constructor(
    private readonly engine: Engine,
    private readonly noun: string,
    private readonly fetch: () => Promise<T>,
  ) {}

  /** Starts the fetch, if nothing has. `receiver` is called when the code is here, which may be at once. */
  request(receiver?: (code: T) => void): void {
    if (this.code) return receiver?.(this.code)
    if (!this.waiting) void this.receive((this.waiting = [])).finally(this.engine.loading.hold())
    if (receiver) this.waiting.push(receiver)
  }

  private async receive(waiting: ((code: T) => void)[]): Promise<void> {
    const { engine } = this
    try {
      const code = (this.code = await this.fetch())
      if (!engine.disposed) for (const receiver of waiting.splice(0)) receiver(code)
    } catch (error) {
      engine.log.error(`The code for ${this.noun} did not load, so there are none until the page is reloaded`, error)
    }
  }
}
