import { resumeRandom, seedRandom, type Random } from '../math/random.js'
import { isWithinScope } from './scopes.js'

/** A game's random streams. Each keeps its function for life, so those who hold one hear of a load through it. */
export class Streams {
  private readonly streams = new Map<string, { state: Int32Array; next: Random }>()

  constructor(public seed: number | string) {}

  get(name: string): Random {
    return this.open(name).next
  }

  save(scope: string): Record<string, number[]> {
    const names = [...this.streams.keys()].filter((name) => isWithinScope(name, scope)).toSorted()
    const drawn = names.filter((name) => this.open(name).state[3] !== seedRandom(this.seed, name)[3])
    return Object.fromEntries(drawn.map((name) => [name, [...this.open(name).state]]))
  }

  /** A stream that is not listed had not been drawn from. */
  restore(scope: string, saved: Record<string, number[]>): void {
    for (const [name, { state }] of this.streams) if (isWithinScope(name, scope)) state.set(seedRandom(this.seed, name))
    for (const [name, words] of Object.entries(saved)) this.open(name).state.set(words)
  }

  private open(name: string): { state: Int32Array; next: Random } {
    let stream = this.streams.get(name)
    if (!stream) {
      const state = seedRandom(this.seed, name)
      this.streams.set(name, (stream = { state, next: resumeRandom(state) }))
    }
    return stream
  }
}
