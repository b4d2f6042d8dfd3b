import { Group, Matrix4, type Color, type Mesh, type Object3D } from 'three'
import type { Engine } from '../kernel/engine.js'
import { Batch } from './batch.js'
import { MOST_STATIC_CELLS } from './batcher.js'
import { Instance } from './cell.js'
import { CopyChanges } from './copy-changes.js'

const MIRROR = new Matrix4().makeScale(-1, 1, 1)
const matrix = new Matrix4()

/** All the copies of one mesh of an `<Actors>`. */
export class Copies {
  private readonly instances: Instance[] = []
  private readonly mirrored: boolean[] = []
  private readonly upright: Batch
  /** A draw call has one winding, so mirrored copies are mirrored back and drawn under a mirrored parent. */
  private readonly flipped: Batch
  private readonly mirror = new Group()
  private readonly local: Matrix4 | null

  /** The mesh's world matrix is its place within one copy. */
  constructor(
    engine: Engine,
    parent: Object3D,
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
      solid: true,
      heap: engine.heaps.open('scene'),
      changes: engine.system(CopyChanges),
    }
    this.local = mesh.matrixWorld.equals(matrix.identity()) ? null : mesh.matrixWorld.clone()
    this.mirror.scale.x = -1
    parent.add(this.mirror)
    this.mirror.updateMatrixWorld(true)
    this.upright = new Batch(style, parent, engine.stats, MOST_STATIC_CELLS)
    this.flipped = new Batch(style, this.mirror, engine.stats, MOST_STATIC_CELLS)
  }

  place(index: number, pose: Matrix4): void {
    const instance = (this.instances[index] ??= new Instance(this.mesh, index))
    if (this.local) matrix.multiplyMatrices(pose, this.local)
    else matrix.copy(pose)
    const mirrored = matrix.determinantAffine() < 0
    if (mirrored !== this.mirrored[index]) this.batchOf(index).remove(instance)
    this.mirrored[index] = mirrored
    this.batchOf(index).place(instance, (mirrored ? matrix.premultiply(MIRROR) : matrix).elements)
  }

  paint(index: number, color: Color): void {
    this.batchOf(index).paint(this.instances[index], color)
  }

  /** Drops the copies from `count` on. */
  truncate(count: number): void {
    for (let index = count; index < this.instances.length; index++) this.batchOf(index).remove(this.instances[index])
    this.instances.length = this.mirrored.length = Math.min(count, this.instances.length)
  }

  flush(): void {
    this.upright.flush()
    this.flipped.flush()
  }

  free(): void {
    this.upright.free()
    this.flipped.free()
    this.mirror.removeFromParent()
  }

  private batchOf(index: number): Batch {
    return this.mirrored[index] ? this.flipped : this.upright
  }
}
