import { resumeRandom, seedRandom, type Random } from '../math/random.js'

/** A game's random streams. Each keeps its function for life, so those who hold one hear of a load through it. */
export class Streams {
  readonly byName = new Map<string, { state: Int32Array; next: Random }>()

  constructor(public seed: number | string) {}

  get(name: string): Random {
    return this.open(name).next
  }

  open(name: string): { state: Int32Array; next: Random } {
    let stream = this.byName.get(name)
    if (!stream) {
      const state = seedRandom(this.seed, name)
      this.byName.set(name, (stream = { state, next: resumeRandom(state) }))
    }
    return stream
  }
}
