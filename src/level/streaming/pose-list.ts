import { PoseTable } from '../../render/pose-table.js'
import { POSE } from '../../scene/motion.js'
import { scaleOf, type SceneryProps } from './scenery-kinds.js'

const FIRST_CAPACITY = 32

/** The poses of the copies that stand for some actors, in a table that grows. */
export class PoseList {
  count = 0
  private table = new PoseTable(FIRST_CAPACITY)

  add(props: SceneryProps): void {
    this.reserve(1)
    this.table.set(this.count++, { position: props.position, rotation: props.rotation, scale: scaleOf(props) }, false)
  }

  append({ table, count }: PoseList): void {
    this.reserve(count)
    this.table.now.set(table.now.subarray(0, count * POSE), this.count * POSE)
    this.count += count
  }

  slice(from: number, to: number): PoseTable {
    const part = new PoseTable(to - from)
    part.now.set(this.table.now.subarray(from * POSE, to * POSE))
    return part
  }

  private reserve(more: number): void {
    const { table, count } = this
    if (count + more <= table.count) return
    this.table = new PoseTable(Math.max(count + more, 2 * count))
    this.table.now.set(table.now)
  }
}
