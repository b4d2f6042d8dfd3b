import { AttachedBindMode, type Matrix4, type Object3D, type Quaternion, type SkinnedMesh, type Vector3 } from 'three'
import { seat } from '../scene/nursery.js'

/** A node of a model, with all that posing it needs at hand. Nodes are of many classes, which makes each look into one slow. */
export class Limb {
  /** Whether clips move its position, its rotation and its scale. */
  slides = false
  turns = false
  stretches = false
  private readonly position: Vector3
  private readonly quaternion: Quaternion
  private readonly scale: Vector3
  private readonly local: number[]
  private readonly world: number[]
  private readonly above: number[]
  private readonly plain: boolean
  private readonly skin: SkinnedMesh | null

  constructor(
    readonly node: Object3D,
    parentWorld: Matrix4,
  ) {
    this.position = node.position
    this.quaternion = node.quaternion
    this.scale = node.scale
    this.local = node.matrix.elements
    this.world = node.matrixWorld.elements
    this.above = parentWorld.elements
    this.plain = node.matrixAutoUpdate && !node.pivot
    this.skin = 'isSkinnedMesh' in node ? (node as SkinnedMesh) : null
    // Posing a crowd waits mostly for memory.
    for (const part of [this, this.position, this.quaternion, this.scale, this.local, this.world]) seat(part)
  }

  /** Works out its matrices, and adds to `digest[0]` whatever no clip moves. */
  update(digest: Float64Array): void {
    const { local: m, world, above: a, position: p, skin } = this
    if (this.plain) {
      const { x: sx, y: sy, z: sz } = this.scale
      const { x, y, z, w } = this.quaternion
      m[0] = (1 - 2 * (y * y + z * z)) * sx
      m[1] = 2 * (x * y + w * z) * sx
      m[2] = 2 * (x * z - w * y) * sx
      m[4] = 2 * (x * y - w * z) * sy
      m[5] = (1 - 2 * (x * x + z * z)) * sy
      m[6] = 2 * (y * z + w * x) * sy
      m[8] = 2 * (x * z + w * y) * sz
      m[9] = 2 * (y * z - w * x) * sz
      m[10] = (1 - 2 * (x * x + y * y)) * sz
      m[12] = p.x
      m[13] = p.y
      m[14] = p.z
      if (!this.slides) digest[0] += p.x + p.y * 1.3 + p.z * 1.7
      if (!this.turns) digest[0] += x * 1.9 + y * 2.3 + z * 2.9
      if (!this.stretches) digest[0] += sx * 3.1 + sy * 3.7 + sz * 4.1
    } else if (this.node.matrixAutoUpdate) this.node.updateMatrix()
    for (let row = 0; row < 3; row++) {
      const x = a[row]
      const y = a[row + 4]
      const z = a[row + 8]
      world[row] = x * m[0] + y * m[1] + z * m[2]
      world[row + 4] = x * m[4] + y * m[5] + z * m[6]
      world[row + 8] = x * m[8] + y * m[9] + z * m[10]
      world[row + 12] = x * m[12] + y * m[13] + z * m[14] + a[row + 12]
    }
    if (!skin) return
    if (skin.bindMode === AttachedBindMode) skin.bindMatrixInverse.copy(skin.matrixWorld).invert()
    skin.boundingBox = null!
  }
}
