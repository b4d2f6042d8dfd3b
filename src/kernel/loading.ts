/** Counts the loads that a game waits for before its first tick, and that a test waits for between ticks. */
export class Loading {
  private holds = 0
  private readonly waiting: (() => void)[] = []

  get pending(): boolean {
    return this.holds > 0
  }

  /** Notes one load. Call the result when it has ended, well or badly. */
  hold(): () => void {
    let held = true
    this.holds++
    return () => {
      if (held && --this.holds <= 0) this.wake()
      held = false
    }
  }

  idle(): Promise<void> {
    return this.pending ? new Promise((resolve) => this.waiting.push(resolve)) : Promise.resolve()
  }

  /** Stops waiting for everything. */
  abandon(): void {
    this.holds = -Infinity
    this.wake()
  }

  private wake(): void {
    for (const resolve of this.waiting.splice(0)) resolve()
  }
}
