import type { Engine } from '../../kernel/engine.js'
import { LevelReads } from '../level-reads.js'
import { Pacer } from './pacer.js'

/**
 * Where all loads end between the same two ticks, makes levels mount in the order in which they were asked for,
 * whichever file comes first: the order of bodies changes the physics. In play, a slow level holds up no other.
 */
export class Line {
  private readonly places = new Map<object, (() => void) | undefined>()

  constructor(private readonly engine: Engine) {}

  join(member: object): void {
    this.places.set(member, undefined)
  }

  leave(member: object): void {
    if (!this.places.delete(member)) return
    const [wake] = this.places.values()
    wake?.()
  }

  async turn(member: object): Promise<void> {
    const { ordered, places } = this
    const [first] = places.keys()
    if (ordered && first !== member && places.has(member)) await new Promise<void>((wake) => places.set(member, wake))
    // An inner level is ahead of the rest of the level that holds it, and of the next.
    const reads = this.engine.system(LevelReads)
    while (this.ordered && reads.pending) await reads.idle()
  }

  private get ordered(): boolean {
    const { engine } = this
    return (engine.system(Pacer).idle || !engine.renderer) && !engine.journal.playing
  }
}
