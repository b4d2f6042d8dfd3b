import { Object3D } from 'three'
import type { SceneNode } from './node.js'
import { GROUP, sink } from './prefetch.js'

/** An actor's place in its batch, which a move reads. */
interface Slot {
  readonly slot: number
}

/** Stands for many siblings in three's update of matrices, and prefetches for them. */
export class Herd extends Object3D {
  private nodes: SceneNode[] = []
  private matrices: number[][] = []
  private slots: (Slot | null | undefined)[] = []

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
      sink[0] = sum
      for (let i = from; i < to; i++) nodes[i].updateMatrixWorld()
    }
  }
}
