import type { Engine } from '../kernel/engine.js'
import { SavedState } from '../contracts/saved.js'
import { isRecord } from '../formats/shape.js'
import { isWithinScope } from '../kernel/scopes.js'

/** One component's use of a key. */
export interface ValueUser {
  /** What it holds when a save has nothing under its key. */
  initial(): unknown
  changed(): void
}

/** JSON drops a member that is undefined, and a key that a save lacks goes back to its initial value. */
const spell = (value: unknown): unknown => (value === undefined ? { $undefined: true } : value)
const read = (value: unknown): unknown => (isRecord(value) && value.$undefined === true ? undefined : value)

/** The state behind `useSaved`. A value lasts while some component uses its key; a loaded one waits for its first. */
export class SavedValues {
  readonly values = new Map<string, unknown>()
  private readonly users = new Map<string, Set<ValueUser>>()
  private readonly saved: SavedState

  constructor(engine: Engine) {
    this.saved = engine.system(SavedState)
  }

  /** Returns the function that ends the use. */
  use(key: string, user: ValueUser, value: unknown): () => void {
    const users = this.users.get(key) ?? new Set()
    this.users.set(key, users.add(user))
    if (!this.values.has(key)) this.values.set(key, value)
    return () => {
      users.delete(user)
      if (users.size > 0) return
      this.users.delete(key)
      // In a load, what is leaving may be about to come back, and the value is already that of the save.
      if (!this.saved.restoring) this.values.delete(key)
    }
  }

  set(key: string, value: unknown): void {
    if (this.values.has(key) && Object.is(this.values.get(key), value)) return
    this.values.set(key, value)
    for (const user of this.users.get(key) ?? []) user.changed()
  }

  save(scope: string): Record<string, unknown> {
    const keys = [...this.values.keys()].filter((key) => isWithinScope(key, scope)).toSorted()
    return Object.fromEntries(keys.map((key) => [key, spell(this.values.get(key))]))
  }

  restore(scope: string, saved: Record<string, unknown>): void {
    for (const key of this.values.keys()) {
      if (!isWithinScope(key, scope) || Object.hasOwn(saved, key)) continue
      const [user] = this.users.get(key) ?? []
      if (user) this.set(key, user.initial())
      else this.values.delete(key)
    }
    for (const [key, value] of Object.entries(saved)) this.set(key, read(value))
  }

  /** Drops the values of components that a load has removed. */
  sweep(saved: Record<string, unknown>): void {
    for (const key of this.values.keys())
      if (!this.users.has(key) && !Object.hasOwn(saved, key)) this.values.delete(key)
  }
}
