/** One user's claim on a shared value. */
export interface Lease<T> {
  readonly value: T
  /** Gives the claim up. Later calls do nothing. */
  release(): void
}

export interface Owned<T> {
  readonly value: T
  free(): void
}

interface Entry<T> extends Owned<T> {
  users: number
}

/** Values that are made on first use, shared by key, and freed after their last user. */
export class Shared<Key, T> {
  private readonly entries = new Map<Key, Entry<T>>()

  /** Freeing waits for `defer`, so that a value survives when one commit removes its last user and adds another. */
  constructor(private readonly defer: (work: () => void) => void) {}

  acquire(key: Key, create: () => Owned<T>): Lease<T> {
    const entry = this.entries.get(key) ?? { ...create(), users: 0 }
    this.entries.set(key, entry)
    entry.users++
    let held = true
    return {
      value: entry.value,
      release: () => {
        if (held && --entry.users === 0) this.defer(() => this.collect(key, entry))
        held = false
      },
    }
  }

  forEach(visit: (value: T, users: number) => void): void {
    for (const { value, users } of this.entries.values()) visit(value, users)
  }

  /** Frees every value, in use or not. */
  clear(): void {
    const entries = [...this.entries.values()]
    this.entries.clear()
    for (const entry of entries) entry.free()
  }

  private collect(key: Key, entry: Entry<T>): void {
    if (entry.users > 0 || this.entries.get(key) !== entry) return
    this.entries.delete(key)
    entry.free()
  }
}
