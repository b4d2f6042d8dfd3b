import type { Matrix4 } from 'three'

/** Numbers in a matrix. */
const SIZE = 16
/** A change of shape smaller than this is rounding. In metres per metre. */
const SAME = 1e-5
const NONE = new Float64Array(0)

/**
 * For each body of a rig, what is left of its world matrix after its own pose: scale, mirroring and shear. Its collider
 * has that built in. They are in one table, which the garbage collector need not copy.
 */
export class Stretches {
  private table = NONE

  get(index: number, target: Matrix4): Matrix4 {
    return target.fromArray(this.table, index * SIZE)
  }

  set(index: number, stretch: Matrix4): void {
    this.table.set(stretch.elements, index * SIZE)
  }

  /** Makes room for at least that many. */
  reserve(count: number): void {
    const old = this.table
    if (count * SIZE <= old.length) return
    this.table = new Float64Array(Math.max(count * SIZE, 2 * old.length))
    this.table.set(old)
  }

  differs(index: number, { elements }: Matrix4): boolean {
    for (let i = 0; i < SIZE; i++) if (Math.abs(elements[i] - this.table[index * SIZE + i]) > SAME) return true
    return false
  }
}
