import type { Holding } from './holding.js'

/** One user's claim on a shared value. V8 would learn to make a literal among its old objects, where it outlives its level. */
export class Lease<T> {
  constructor(
    readonly value: T,
    private undo?: () => void,
  ) {}

  /** Gives the claim up. Later calls do nothing. */
  release(): void {
    const { undo } = this
    this.undo = undefined
    undo?.()
  }
}

export interface Owned<T> {
  readonly value: T
  /** Its allocations, if they are to be listed under the level that alone uses it. */
  readonly holding?: Holding
  free(): void
}

interface Entry<T> extends Owned<T> {
  users: number
  /** How many of the users are in each level. */
  scopes?: Map<string, number>
}

function count(entry: Entry<unknown>, scope: string, change: number): void {
  entry.users += change
  if (scope) {
    const scopes = (entry.scopes ??= new Map<string, number>())
    const users = (scopes.get(scope) ?? 0) + change
    if (users > 0) scopes.set(scope, users)
    else scopes.delete(scope)
  }
  if (!entry.scopes || entry.users === 0) return
  const [first = ''] = entry.scopes.keys()
  entry.holding?.listUnder(entry.scopes.get(first) === entry.users ? first : '')
}

/** Values that are made on first use, shared by key, and freed after their last user. */
export class Shared<Key, T> {
  private readonly entries = new Map<Key, Entry<T>>()

  /** Freeing waits for `defer`, so that a value survives when one commit removes its last user and adds another. */
  constructor(private readonly defer: (work: () => void) => void) {}

  /** `scope` is the path of the level that the user is in. */
  acquire(key: Key, create: () => Owned<T>, scope = ''): Lease<T> {
    const entry = this.entries.get(key) ?? { ...create(), users: 0 }
    this.entries.set(key, entry)
    count(entry, scope, 1)
    return new Lease(entry.value, () => {
      count(entry, scope, -1)
      if (entry.users === 0) this.defer(() => this.collect(key, entry))
    })
  }

  forEach(visit: (value: T, users: number) => void): void {
    for (const { value, users } of this.entries.values()) visit(value, users)
  }

  /** Frees a value that is of no use even to its users, so that the next to ask makes a new one. */
  evict(value: T): void {
    for (const [key, entry] of this.entries) if (entry.value === value && this.entries.delete(key)) entry.free()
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
