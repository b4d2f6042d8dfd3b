import { AttachedBindMode, type Matrix4, type Object3D, type Quaternion, type SkinnedMesh, type Vector3 } from 'three'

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
  }

  /** Works out its matrices, and adds to `digest[0]` whatever no clip moves. */
  update(digest: Float64Array): void {
    const { local: m, world, above: a, position: p, scale: s, skin } = this
    if (this.plain) {
      const { x, y, z, w } = this.quaternion
      m[0] = (1 - 2 * (y * y + z * z)) * s.x
      m[1] = 2 * (x * y + w * z) * s.x
      m[2] = 2 * (x * z - w * y) * s.x
      m[4] = 2 * (x * y - w * z) * s.y
      m[5] = (1 - 2 * (x * x + z * z)) * s.y
      m[6] = 2 * (y * z + w * x) * s.y
      m[8] = 2 * (x * z + w * y) * s.z
      m[9] = 2 * (y * z - w * x) * s.z
      m[10] = (1 - 2 * (x * x + y * y)) * s.z
      m[12] = p.x
      m[13] = p.y
      m[14] = p.z
      if (!this.slides) digest[0] += p.x + p.y * 1.3 + p.z * 1.7
      if (!this.turns) digest[0] += x * 1.9 + y * 2.3 + z * 2.9
      if (!this.stretches) digest[0] += s.x * 3.1 + s.y * 3.7 + s.z * 4.1
    } else if (this.node.matrixAutoUpdate) this.node.updateMatrix()
    for (let i = 0; i < 16; i += 4) {
      const x = m[i]
      const y = m[i + 1]
      const z = m[i + 2]
      world[i] = a[0] * x + a[4] * y + a[8] * z
      world[i + 1] = a[1] * x + a[5] * y + a[9] * z
      world[i + 2] = a[2] * x + a[6] * y + a[10] * z
    }
    world[12] += a[12]
    world[13] += a[13]
    world[14] += a[14]
    if (!skin) return
    if (skin.bindMode === AttachedBindMode) skin.bindMatrixInverse.copy(skin.matrixWorld).invert()
    skin.boundingBox = null!
  }
}
