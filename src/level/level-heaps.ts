import type { Object3D } from 'three'
import type { Engine } from '../kernel/engine.js'
import { levelHeap } from '../memory/heaps.js'
import type { Origin } from '../memory/origins.js'
import { Shared } from '../memory/shared.js'
import { Stays } from '../memory/stays.js'

interface Tenancy {
  levels: number
  /** The stay that ended last. */
  last?: Origin
}

/** Gives each level a heap for as long as it is loaded, and marks what outlives it. */
export class LevelHeaps {
  private readonly heaps: Shared<string, Tenancy>

  constructor(private readonly engine: Engine) {
    this.heaps = new Shared((work) => engine.loop.defer(work))
    engine.scene.addEventListener('childadded', this.trace)
  }

  /** Opens the heap of the level at that path, and returns what closes it. */
  open(scope: string): () => void {
    const { heaps, log, names } = this.engine
    const lease = this.heaps.acquire(scope, () => {
      const heap = heaps.open(levelHeap(scope))
      const value: Tenancy = { levels: 0 }
      const free = (): void => {
        // A shared thing that is still listed here is held in the level's name, and by no one else.
        heap.walk((allocation) => (allocation.origin = value.last))
        heap.destroy()
        names.scopeEnded.emit(scope)
      }
      return { value, free }
    })
    if (++lease.value.levels > 1) {
      log.once(
        'warn',
        `Two levels are named "${scope}", so their actors cannot be told apart. Give each <Level> a name.`,
      )
    }
    return () => {
      if (--lease.value.levels === 0) lease.value.last = this.engine.system(Stays).end(scope, this.engine.tick)
      lease.release()
    }
  }

  dispose(): void {
    this.engine.scene.removeEventListener('childadded', this.trace)
  }

  private readonly trace = ({ child }: { child: Object3D }): void => {
    const { origins } = this.engine
    // What React adds, React removes.
    this.engine.system(Stays).objects.set(child, '__r3f' in child ? undefined : origins.current)
  }
}
