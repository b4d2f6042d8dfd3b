import { LIST_ROW_BITS, PER_TEXEL, WORDS } from './list-layout.js'

const LINK = 3
const ROW = 1 << LIST_ROW_BITS
/** Spare room kept after a resize, so that lights which move about do not resize it again. */
const SLACK = 1.25

/**
 * A list of lights for each cell, laid out as the shader reads it. A cell's own texel holds its first six lights, so
 * most pixels fetch once; longer lists go on in a chain of spare texels, so none is ever cut short.
 * Lights are numbered from 1, and 0 ends a list.
 */
export class CellLists {
  words = new Uint32Array(ROW * WORDS)
  private numbers = new Uint16Array(this.words.buffer)
  private counts = new Uint8Array(ROW)
  private used = 0

  /** Starts again with this many cells, each of which must then be cleared or copied over. */
  reset(cells: number): void {
    const needed = Math.max(cells, this.used)
    if (cells > this.counts.length || needed * 2 + ROW < this.counts.length) this.resize(needed)
    this.used = cells
  }

  copy(other: CellLists): void {
    const capacity = other.counts.length
    if (this.counts.length < capacity || this.counts.length > capacity * 2) this.resize(capacity / SLACK)
    this.words.set(other.words)
    this.counts.set(other.counts)
    this.used = other.used
  }

  clear(cell: number): void {
    this.words.fill(0, cell * WORDS, (cell + 1) * WORDS)
    this.counts[cell] = 0
  }

  /** Gives the list of `first` to all `count` cells that start there. They share its chain. */
  spread(first: number, count: number): void {
    this.counts.fill(this.counts[first], first, first + count)
    for (let done = 1; done < count; done *= 2) {
      this.words.copyWithin((first + done) * WORDS, first * WORDS, (first + Math.min(done, count - done)) * WORDS)
    }
  }

  /** Adds a light to the cells from `first` to `last`, inclusive. */
  add(first: number, last: number, light: number): void {
    let { numbers, counts } = this
    for (let cell = first; cell <= last; cell++) {
      let count = counts[cell]
      if (count === PER_TEXEL) {
        this.spill(cell)
        numbers = this.numbers
        counts = this.counts
        count = 0
      }
      numbers[cell * WORDS * 2 + count] = light
      counts[cell] = count + 1
    }
  }

  /** Adds a light unless it was the last one added, as happens when it wraps round onto the same cell. */
  addOnce(cell: number, light: number): void {
    const count = this.counts[cell]
    if (count === 0 || this.numbers[cell * WORDS * 2 + count - 1] !== light) this.add(cell, cell, light)
  }

  /** Moves a full cell's lights to a spare texel and links to it. */
  private spill(cell: number): void {
    if (this.used === this.counts.length) this.resize(this.used)
    const { words } = this
    const from = cell * WORDS
    const to = this.used * WORDS
    for (let i = 0; i < WORDS; i++) {
      words[to + i] = words[from + i]
      words[from + i] = 0
    }
    words[from + LINK] = this.used++
  }

  private resize(texels: number): void {
    const capacity = Math.ceil((texels * SLACK) / ROW) * ROW
    const { words, counts } = this
    this.words = new Uint32Array(capacity * WORDS)
    this.words.set(words.subarray(0, this.words.length))
    this.numbers = new Uint16Array(this.words.buffer)
    this.counts = new Uint8Array(capacity)
    this.counts.set(counts.subarray(0, capacity))
  }
}
