interface Keeper {
  /** JSON data, or undefined when it is as a game begins. */
  read(): unknown
  write(value: unknown): void
}

/** What past input has left behind, such as a key that is down. A save leaves it out, but a recording starts from it. */
export class Residue {
  private readonly keepers = new Map<Keeper, string>()

  /** Returns the function that removes it. */
  add(key: string, keeper: Keeper): () => void {
    this.keepers.set(keeper, key)
    return () => void this.keepers.delete(keeper)
  }

  read(): Record<string, unknown> {
    const entries = Array.from(this.keepers, ([keeper, key]) => [key, keeper.read()] as const)
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
  }

  write(values: Record<string, unknown>): void {
    for (const [keeper, key] of this.keepers) keeper.write(values[key])
  }
}
