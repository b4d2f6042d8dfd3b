import { PoseTable } from '../../render/pose-table.js'
import { POSE } from '../../scene/motion.js'
import { scaleOf, type SceneryProps } from './scenery-kinds.js'

/** Poses in each of a list's tables. */
const ROWS = 32

/** The poses of the copies that stand for some actors. It grows by small tables, and so leaves no outgrown ones. */
export class PoseList {
  count = 0
  private readonly tables: PoseTable[] = []

  add(props: SceneryProps): void {
    const row = this.count++ % ROWS
    if (row === 0) this.tables.push(new PoseTable(ROWS))
    setPose(this.tables.at(-1)!, row, props)
  }

  copy(index: number, target: PoseTable, row: number): void {
    const { now } = this.tables[Math.floor(index / ROWS)]
    for (let i = 0; i < POSE; i++) target.now[row * POSE + i] = now[(index % ROWS) * POSE + i]
  }
}

/** Gives a copy the pose of the actor that it stands for. */
export function setPose(table: PoseTable, row: number, props: SceneryProps): void {
  table.set(row, { position: props.position, rotation: props.rotation, scale: scaleOf(props) }, false)
}
