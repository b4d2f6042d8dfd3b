import {
  AttachedBindMode,
  Material,
  Matrix4,
  ObjectSpaceNormalMap,
  MeshStandardMaterial,
  type SkinnedMesh,
} from 'three'

/** How far from uniform a scale may be, as a share of it. */
const UNEVEN = 1e-4

/** Whether a matrix neither mirrors nor stretches, so that normals pass through it as directions do. */
function keepsAngles(matrix: Matrix4): boolean {
  const m = matrix.elements
  const x = m[0] * m[0] + m[1] * m[1] + m[2] * m[2]
  const y = m[4] * m[4] + m[5] * m[5] + m[6] * m[6]
  const z = m[8] * m[8] + m[9] * m[9] + m[10] * m[10]
  const volume =
    m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) + m[2] * (m[4] * m[9] - m[5] * m[8])
  return Math.abs(x - y) + Math.abs(x - z) < x * UNEVEN && volume > x * Math.sqrt(x) * (1 - UNEVEN)
}

/**
 * Bones are in world space already, yet three's shader takes a skin into its own space and out again.
 * Drawn from the origin instead, a crowd has the same matrices throughout, and three uploads them once.
 */
export class WorldDraw {
  private readonly origin = new Matrix4()
  private readonly world: Matrix4
  private readonly inverse: Matrix4
  private hook: unknown
  private stock = false

  constructor(private readonly skin: SkinnedMesh) {
    this.world = skin.matrixWorld
    this.inverse = skin.bindMatrixInverse
  }

  /** Moves the skin to the origin, if it would look the same. */
  begin(material: Material): void {
    const { skin } = this
    if (skin.bindMode !== AttachedBindMode || !this.suits(material) || !keepsAngles(this.world)) return
    skin.matrixWorld = skin.bindMatrixInverse = this.origin
  }

  end(): void {
    const { skin } = this
    if (skin.matrixWorld !== this.origin) return
    skin.matrixWorld = this.world
    skin.bindMatrixInverse = this.inverse
  }

  /** Whether a material does nothing in the mesh's own space after skinning. A game's shader might. */
  private suits(material: Material): boolean {
    /* oxlint-disable typescript/unbound-method -- the hooks are compared, and not called */
    if (material.onBeforeCompile !== this.hook) {
      this.hook = material.onBeforeCompile
      // The engine wraps the hook of each material that it draws, and ends the key with the source of what it wrapped.
      this.stock = material.customProgramCacheKey().endsWith(String(Material.prototype.onBeforeCompile))
    }
    if (!this.stock || material.onBeforeRender !== Material.prototype.onBeforeRender) return false
    /* oxlint-enable typescript/unbound-method */
    if (!(material instanceof MeshStandardMaterial) || 'isMeshPhysicalMaterial' in material) return false
    return !material.displacementMap && material.normalMapType !== ObjectSpaceNormalMap
  }
}
