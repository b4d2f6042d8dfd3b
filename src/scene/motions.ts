import type { Object3D, Quaternion, Vector3 } from 'three'
import { blendTurn, blendVector, composePose, POSE, readChannels, ROTATION, SCALE, type Blend } from './motion.js'
import { GROUP, sink } from './prefetch.js'

/** Whether two lists agree in three numbers from `at` on. */
const agree = (a: Float64Array, b: Float64Array, at: number): boolean =>
  a[at] === b[at] && a[at + 1] === b[at + 1] && a[at + 2] === b[at + 2]

/**
 * The poses of objects before and after the latest tick, from which the poses to draw are blended.
 * What was changed outside a tick (by `useFrame`, a prop or the mouse) is drawn as it is.
 * Each object is a row of flat lists, so that a pass over thousands is a short loop.
 */
export class Motions<Moving extends Object3D = Object3D> {
  readonly objects: Moving[] = []
  private readonly positions: Vector3[] = []
  private readonly turns: Quaternion[] = []
  private readonly scales: Vector3[] = []
  /** Whether the object came during the latest tick, and so has come from nowhere. */
  private readonly newborn: boolean[] = []
  private before = new Float64Array(POSE)
  private after = new Float64Array(POSE)
  /** The poses to draw, and those that the objects' matrices hold. */
  protected blended = new Float64Array(POSE)
  private composed = new Float64Array(POSE)

  /** Returns the object's row. */
  add(object: Moving): number {
    const row = this.objects.push(object) - 1
    this.positions.push(object.position)
    this.turns.push(object.quaternion)
    this.scales.push(object.scale)
    this.newborn.push(true)
    if (row * POSE === this.before.length) {
      ;[this.before, this.after, this.blended, this.composed] = this.tables().map((table) => {
        const grown = new Float64Array(2 * table.length)
        grown.set(table)
        return grown
      })
    }
    this.composed[row * POSE] = NaN
    this.snap(row)
    return row
  }

  /** Gives a row to the last object, and returns that. */
  delete(row: number): Moving {
    const last = this.objects.length - 1
    const object = this.objects[last]
    for (const table of this.tables()) table.copyWithin(row * POSE, last * POSE, (last + 1) * POSE)
    for (const list of [this.objects, this.positions, this.turns, this.scales, this.newborn])
      list.copyWithin(row, last).pop()
    return object
  }

  beforeTick(): void {
    this.newborn.fill(false)
    const { objects } = this
    for (let from = 0; from < objects.length; from += GROUP) {
      const to = Math.min(from + GROUP, objects.length)
      // The tick is about to move them.
      for (let row = from; row < to; row++) sink[0] += objects[row].rotation.order.length
      this.read(this.before, from, to)
    }
  }

  afterTick(): void {
    const { newborn } = this
    for (let row = 0; row < newborn.length; row++) if (newborn[row]) this.snap(row)
    this.read(this.after)
  }

  /** Forgets where an object came from, so that it is not drawn on the way. */
  snap(row: number): void {
    this.read(this.before, row, row + 1)
    this.read(this.after, row, row + 1)
  }

  /** Works out the poses to draw, of all rows or of some. */
  blend(blend: Blend, from = 0, to = this.objects.length): void {
    const { before, after, blended } = this
    this.read(blended, from, to)
    if (blend.alpha >= 1) return
    for (let at = from * POSE; at < to * POSE; at += POSE) {
      if (agree(blended, after, at)) blendVector(blended, at, before, at, blend)
      if (agree(blended, after, at + SCALE)) blendVector(blended, at + SCALE, before, at + SCALE, blend)
      if (agree(blended, after, at + ROTATION) && blended[at + ROTATION + 3] === after[at + ROTATION + 3])
        blendTurn(blended, at + ROTATION, before, at + ROTATION, blend)
    }
  }

  /** Writes the blended pose to the object's `matrix`, and says whether that differs from the last one. */
  compose(row: number): boolean {
    const { blended, composed } = this
    const end = (row + 1) * POSE
    let at = row * POSE
    while (at < end && composed[at] === blended[at]) at++
    if (at === end) return false
    for (; at < end; at++) composed[at] = blended[at]
    composePose(blended, row * POSE, this.objects[row].matrix.elements)
    return true
  }

  private tables(): Float64Array<ArrayBuffer>[] {
    return [this.before, this.after, this.blended, this.composed]
  }

  private read(table: Float64Array, from = 0, to = this.objects.length): void {
    const { positions, turns, scales } = this
    for (let row = from; row < to; row++) readChannels(positions[row], turns[row], scales[row], table, row * POSE)
  }
}
