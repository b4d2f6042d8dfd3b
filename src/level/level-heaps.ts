import type { Engine } from '../kernel/engine.js'
import { levelHeap } from '../memory/heaps.js'
import { Shared } from '../memory/shared.js'

/** Gives each level a heap for as long as it is loaded. */
export class LevelHeaps {
  private readonly heaps: Shared<string, { levels: number }>

  constructor(private readonly engine: Engine) {
    this.heaps = new Shared((work) => engine.loop.defer(work))
  }

  /** Opens the heap of the level at that path, and returns what closes it. */
  open(scope: string): () => void {
    const { heaps, log, names } = this.engine
    const lease = this.heaps.acquire(scope, () => {
      const heap = heaps.open(levelHeap(scope))
      const free = (): void => {
        heap.destroy()
        names.scopeEnded.emit(scope)
      }
      return { value: { levels: 0 }, free }
    })
    if (++lease.value.levels > 1) {
      log.once(
        'warn',
        `Two levels are named "${scope}", so their actors cannot be told apart. Give each <Level> a name.`,
      )
    }
    return () => {
      lease.value.levels--
      lease.release()
    }
  }
}
