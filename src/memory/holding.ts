import type { Allocation, Heap } from './heap.js'
import type { Heaps } from './heaps.js'

/** The allocations behind one shared value. They are listed under a level while only that level uses the value. */
export class Holding {
  private readonly allocations: Allocation[] = []
  private scope = ''

  /** `home` names the heap that lists them otherwise. */
  constructor(
    private readonly heaps: Heaps,
    private readonly home: string,
  ) {}

  allocate(...what: Parameters<Heap['allocate']>): Allocation {
    const allocation = this.heaps.open(this.home).allocate(...what)
    this.allocations.push(allocation)
    if (this.scope) this.heaps.within(this.scope, this.home).list(allocation)
    return allocation
  }

  listUnder(scope: string): void {
    if (scope === this.scope) return
    this.scope = scope
    for (const allocation of this.allocations) {
      allocation.origin = undefined
      this.heaps.within(scope, this.home).list(allocation)
    }
  }
}
