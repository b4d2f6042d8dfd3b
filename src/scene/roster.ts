/** A set that is cheap to change and can be walked every frame without allocating. */
export class Roster<T extends object> {
  /** The members, in no fixed order. */
  readonly items: T[] = []
  /** Weak, or the tables that it has outgrown would keep former members until a full collection. */
  private readonly places = new WeakMap<T, number>()

  add(item: T): void {
    if (!this.places.has(item)) this.places.set(item, this.items.push(item) - 1)
  }

  has(item: T): boolean {
    return this.places.has(item)
  }

  delete(item: T): void {
    const place = this.places.get(item)
    if (place === undefined) return
    this.places.delete(item)
    const last = this.items.pop()!
    if (last === item) return
    this.items[place] = last
    this.places.set(last, place)
  }
}

/** Work that is queued and drained every frame. It keeps its storage, which `length = 0` would give up. */
export class Queue<T> {
  private readonly items: (T | undefined)[] = []
  private count = 0

  push(item: T): void {
    this.items[this.count++] = item
  }

  /** Visits every item, those that are pushed meanwhile too. */
  drain(visit: (item: T) => void): void {
    const { items } = this
    for (let i = 0; i < this.count; i++) {
      const item = items[i]
      items[i] = undefined
      if (item !== undefined) visit(item)
    }
    this.count = 0
  }
}
