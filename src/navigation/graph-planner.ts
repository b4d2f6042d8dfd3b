import type { GraphWalker } from './graph-walker.js'
import type { Graph } from './graph/nav-graph.js'
import type { PathSearch } from './graph/path-search.js'
import type { SavedSearch } from './graph/saved-search.js'

/** What setting a search up costs, counted as nodes. */
const SET_UP = 20

/** Finds the walkers' ways in the order in which they asked, doing a counted amount of work in each tick. */
export class GraphPlanner {
  /** Work left in this tick, in nodes searched. */
  credit = 0
  /** The walker whose search has begun and not ended. */
  active: GraphWalker | null = null
  private search: PathSearch | null = null
  private first: GraphWalker | null = null
  private last: GraphWalker | null = null

  setGraph(graph: Graph | null): void {
    this.search = graph?.createSearch() ?? null
    this.active = null
  }

  /** A walker that is already waiting keeps its place. */
  ask(walker: GraphWalker): void {
    this.cancel(walker)
    walker.wantsPlan = true
    this.enqueue(walker)
  }

  /** Those that are waiting, and those that have stopped waiting but would get their place back. */
  get queue(): GraphWalker[] {
    const queue: GraphWalker[] = []
    for (let walker = this.first; walker; walker = walker.behind) queue.push(walker)
    return queue
  }

  /** For a load. Each walker then asks again, or resumes its search. */
  setQueue(walkers: readonly GraphWalker[]): void {
    for (const walker of this.queue) Object.assign(walker, { queued: false, behind: null })
    this.first = this.last = this.active = null
    for (const walker of walkers) this.enqueue(walker)
  }

  saveSearch(walker: GraphWalker): SavedSearch | undefined {
    return this.active === walker ? this.search?.save() : undefined
  }

  resume(walker: GraphWalker, saved: SavedSearch | undefined): void {
    if (!saved || this.active || !this.search?.restore(saved)) return this.ask(walker)
    walker.wantsPlan = true
    this.active = walker
  }

  private enqueue(walker: GraphWalker): void {
    if (walker.queued) return
    walker.queued = true
    if (this.last) this.last.behind = walker
    else this.first = walker
    this.last = walker
  }

  cancel(walker: GraphWalker): void {
    walker.wantsPlan = false
    if (this.active === walker) this.active = null
  }

  work(): void {
    const { search } = this
    while (search && this.credit > 0) {
      const walker = this.active ?? this.begin(search)
      if (!walker) return
      this.credit -= search.run(Math.max(this.credit, 0))
      if (!search.done) return
      this.cancel(walker)
      walker.adopt(search)
    }
  }

  private begin(search: PathSearch): GraphWalker | null {
    for (let walker = this.first; walker; walker = this.first) {
      this.first = walker.behind
      if (!this.first) this.last = null
      walker.behind = null
      walker.queued = false
      if (!walker.wantsPlan) continue
      walker.pose(search)
      this.credit -= SET_UP
      return (this.active = walker)
    }
    return null
  }
}
