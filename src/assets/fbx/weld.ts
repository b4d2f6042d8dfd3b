/** Values that each corner has, and how many steps in 1 tell two of them apart. */
export interface Trait {
  readonly values: ArrayLike<number>
  readonly size: number
  readonly steps: number
}

/** Makes one vertex of corners that agree in every trait. Gives each corner's vertex, and each vertex's first corner. */
export function weld(corners: number[], traits: Trait[]): { index: Uint32Array; sources: number[] } {
  const width = traits.reduce((sum, { size }) => sum + size, 0)
  const keys = new Float64Array(corners.length * width)
  const table = new Int32Array(2 ** Math.ceil(Math.log2(corners.length * 2))).fill(-1)
  const mask = table.length - 1
  const sources: number[] = []
  const same = (a: number, b: number): boolean => {
    for (let i = 0; i < width; i++) if (keys[a * width + i] !== keys[b * width + i]) return false
    return true
  }
  const index = new Uint32Array(corners).map((corner) => {
    const fresh = sources.length
    let [at, hash] = [fresh * width, 0]
    for (const { values, size, steps } of traits) {
      for (let i = 0; i < size; i++) {
        hash = Math.imul(hash ^ (keys[at++] = Math.round(values[corner * size + i] * steps)), 0x9e3779b1)
        hash ^= hash >>> 15
      }
    }
    let slot = hash & mask
    while (table[slot] >= 0 && !same(table[slot], fresh)) slot = (slot + 1) & mask
    if (table[slot] < 0) table[slot] = sources.push(corner) - 1
    return table[slot]
  })
  return { index, sources }
}
