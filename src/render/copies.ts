import {
  Group,
  InstancedMesh,
  Matrix4,
  type Color,
  type Intersection,
  type Mesh,
  type Object3D,
  type Raycaster,
} from 'three'
import type { Engine } from '../kernel/engine.js'
import type { Stats } from '../kernel/stats.js'
import { Batch } from './batch.js'
import { MOST_STATIC_CELLS } from './batcher.js'
import { Instance, type Cell } from './cell.js'
import { CopyChanges } from './copy-changes.js'

const MIRROR = new Matrix4().makeScale(-1, 1, 1)
const matrix = new Matrix4()

/** A hit gives the copy's index, wherever it lies in its cell. */
function raycast(cell: Cell, raycaster: Raycaster, hits: Intersection[]): void {
  const first = hits.length
  InstancedMesh.prototype.raycast.call(cell, raycaster, hits)
  for (const hit of hits.slice(first)) hit.instanceId = cell.instances[hit.instanceId!].id
}

/** All the copies of one mesh of an `<Actors>`. */
export class Copies {
  private readonly instances: Instance[] = []
  private readonly upright: Batch
  /** A draw call has one winding, so mirrored copies are mirrored back and drawn under a mirrored parent. */
  private mirror: { readonly group: Group; readonly batch: Batch } | undefined
  private readonly stats: Stats
  private readonly local: Matrix4 | null

  /** The mesh's world matrix is its place within one copy. */
  constructor(
    engine: Engine,
    private readonly parent: Object3D & { readonly count: number },
    private readonly mesh: Mesh,
    colored: boolean,
  ) {
    const { geometry, material, castShadow, receiveShadow } = mesh
    const style = {
      geometry,
      material,
      castShadow,
      receiveShadow,
      colored,
      raycast,
      heap: engine.heaps.open('scene'),
      changes: engine.system(CopyChanges),
    }
    this.local = mesh.matrixWorld.equals(matrix.identity()) ? null : mesh.matrixWorld.clone()
    this.stats = engine.stats
    this.upright = new Batch(style, parent, engine.stats, MOST_STATIC_CELLS, Math.max(parent.count, 1))
  }

  place(index: number, pose: Matrix4, color?: Color): void {
    const instance = (this.instances[index] ??= new Instance(this.mesh, index))
    if (this.local) matrix.multiplyMatrices(pose, this.local)
    else matrix.copy(pose)
    const mirrored = matrix.determinantAffine() < 0
    const from = this.batchOf(instance)
    const to = mirrored ? this.flipped() : this.upright
    if (from !== to) from.remove(instance)
    to.place(instance, (mirrored ? matrix.premultiply(MIRROR) : matrix).elements)
    if (color) instance.cell!.instanceColor?.setXYZ(instance.slot, color.r, color.g, color.b)
  }

  /** Drops the copies from `count` on. */
  truncate(count: number): void {
    for (const instance of this.instances.splice(count)) this.batchOf(instance).remove(instance)
  }

  flush(): void {
    this.upright.flush()
    this.mirror?.batch.flush()
  }

  free(): void {
    this.instances.length = 0
    this.upright.free()
    this.mirror?.batch.free()
    this.mirror?.group.removeFromParent()
  }

  private batchOf({ cell }: Instance): Batch {
    const { mirror } = this
    return mirror && cell?.parent === mirror.group ? mirror.batch : this.upright
  }

  private flipped(): Batch {
    if (!this.mirror) {
      const group = new Group()
      group.scale.x = -1
      this.parent.add(group)
      group.updateMatrixWorld(true)
      this.mirror = { group, batch: new Batch(this.upright.style, group, this.stats, MOST_STATIC_CELLS) }
    }
    return this.mirror.batch
  }
}
