import type { Origin, Origins } from './origins.js'

/** One live resource, as `dump()` lists it. */
export interface AllocationInfo {
  readonly heap: string
  /** What it is: `geometry`, `buffer`, `texture`, `material`, or a game's own word. */
  readonly kind: string
  readonly name: string
  readonly bytes: number
}

/** What a heap, or all of them, holds now and has held at most. */
export interface HeapTotals {
  readonly count: number
  readonly bytes: number
  readonly peakCount: number
  readonly peakBytes: number
}

export class Tally implements HeapTotals {
  count = 0
  bytes = 0
  peakCount = 0
  peakBytes = 0

  add(count: number, bytes: number): void {
    this.count += count
    this.bytes += bytes
    this.peakCount = Math.max(this.peakCount, this.count)
    this.peakBytes = Math.max(this.peakBytes, this.bytes)
  }
}

/** A resource on a heap. */
export interface Allocation extends AllocationInfo {
  /** @internal The level that made it, or that was its only user. */
  origin?: Origin
  /** Frees the resource. Later calls do nothing. */
  free(): void
}

/** @internal What a heap needs from the set that it belongs to. */
export interface HeapOwner {
  readonly tally: Tally
  readonly origins: Origins
  forget(heap: Heap): void
  report(error: unknown, what: string): void
}

/** What the engine puts on these may be made for one level and kept for all, so who asked for it proves nothing. */
const ENGINE_HEAPS: readonly string[] = ['engine', 'scene', 'assets', 'physics', 'picking', 'particles']

interface Entry extends Allocation {
  heap: string
  /** The heap that it was allocated on, and the one that lists it now. */
  readonly home: Heap
  listed: Heap
}

/** A named set of resources that can be listed, and freed together. */
export class Heap {
  private readonly tally = new Tally()
  private readonly live = new Set<Entry>()
  private destroyed = false

  /** @internal */
  constructor(
    readonly name: string,
    private readonly owner: HeapOwner,
  ) {}

  get totals(): HeapTotals {
    return this.tally
  }

  /** Records a resource. `dispose` runs once, when it is freed or the heap is destroyed. */
  allocate(kind: string, name: string, bytes: number, dispose?: () => void): Allocation {
    if (this.destroyed) throw new Error(`Cannot allocate ${kind} "${name}": the heap "${this.name}" was destroyed.`)
    if (!(bytes >= 0 && bytes < Infinity)) {
      throw new RangeError(`Cannot allocate ${kind} "${name}" of ${bytes} bytes. Give a size of 0 or more.`)
    }
    const free = (): void => {
      if (!allocation.listed.live.delete(allocation)) return
      allocation.listed.count(-1, -bytes)
      try {
        dispose?.()
      } catch (error) {
        this.owner.report(error, `Freeing ${kind} "${name}" on the heap "${this.name}" failed`)
      }
      // A Set's outgrown tables keep their entries until a full collection.
      dispose = undefined
    }
    const allocation: Entry = { heap: this.name, kind, name, bytes, free, home: this, listed: this }
    if (!ENGINE_HEAPS.includes(this.name)) allocation.origin = this.owner.origins.current
    this.live.add(allocation)
    this.count(1, bytes)
    return allocation
  }

  /** @internal Lists another heap's allocation here instead. It goes back if this heap is destroyed. */
  list(allocation: Allocation): void {
    const entry = allocation as Entry
    if (entry.listed === this || !entry.listed.live.delete(entry)) return
    entry.listed.count(-1, -entry.bytes)
    entry.listed = this
    entry.heap = this.name
    this.live.add(entry)
    this.count(1, entry.bytes)
  }

  /** Visits each live allocation, oldest first. */
  walk(visit: (allocation: Allocation) => void): void {
    for (const allocation of this.live) visit(allocation)
  }

  /** Lists each live allocation as plain data, oldest first. */
  dump(): AllocationInfo[] {
    return Array.from(this.live, ({ heap, kind, name, bytes }) => ({ heap, kind, name, bytes }))
  }

  /** Frees everything, newest first, since later resources are built on earlier ones. */
  destroy(): void {
    if (this.destroyed) return
    this.destroyed = true
    for (const entry of [...this.live].toReversed()) {
      if (entry.home.destroyed) entry.free()
      else entry.home.list(entry)
    }
    this.owner.forget(this)
  }

  private count(count: number, bytes: number): void {
    this.tally.add(count, bytes)
    this.owner.tally.add(count, bytes)
  }
}
