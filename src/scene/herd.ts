import { Object3D } from 'three'
import type { SceneNode } from './node.js'

/** The data of so many nodes fits in the processor's nearest cache. */
const GROUP = 32

/** An actor's place in its batch, which a move reads. */
interface Slot {
  readonly slot: number
}

/**
 * Stands for many siblings in three's update of matrices. Their parts lie far apart in memory, and one update after another
 * would wait for each in turn. A short loop that only reads lets the processor fetch a whole group's at once.
 */
export class Herd extends Object3D {
  private nodes: SceneNode[] = []
  private matrices: number[][] = []
  private slots: (Slot | null | undefined)[] = []
  /** Where the reading ends up, or the compiler would leave it out. */
  private readonly sink = new Float64Array(1)

  gather(nodes: SceneNode[]): void {
    this.nodes = nodes
    this.matrices = nodes.flatMap(({ matrix, matrixWorld }) => [matrix.elements, matrixWorld.elements])
    this.slots = nodes.map((node) => (node as { instance?: Slot | null }).instance)
  }

  override updateMatrixWorld(): void {
    const { nodes, matrices, slots } = this
    for (let from = 0; from < nodes.length; from += GROUP) {
      const to = Math.min(from + GROUP, nodes.length)
      let sum = 0
      for (let i = 2 * from; i < 2 * to; i++) sum += matrices[i][0] + matrices[i][8] + matrices[i][15]
      for (let i = from; i < to; i++) sum += (slots[i]?.slot ?? 0) + nodes[i].snaps
      this.sink[0] = sum
      for (let i = from; i < to; i++) nodes[i].updateMatrixWorld()
    }
  }
}
