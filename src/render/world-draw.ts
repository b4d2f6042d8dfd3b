import {
  AttachedBindMode,
  Material,
  Matrix4,
  ObjectSpaceNormalMap,
  MeshStandardMaterial,
  type SkinnedMesh,
} from 'three'
import { FIRST_BONE, readSheet } from './bone-sheet.js'
import { PartSkeleton } from './part-skeleton.js'
import { hasNewHook } from './shaders.js'

/** How far from uniform a scale may be, as a share of it. */
const UNEVEN = 1e-4

const origin = new Matrix4()
/** Stands in for `bindMatrixInverse`. */
const unbind = new Matrix4()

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
 * Drawn from the origin instead, a crowd has the same matrices throughout, which three uploads once, and can share a texture of bones.
 */
export class WorldDraw {
  private readonly world: Matrix4
  private readonly inverse: Matrix4
  private hook: unknown
  private stock = false
  private readsSheet = false
  private onSheet = false

  constructor(private readonly skin: SkinnedMesh) {
    this.world = skin.matrixWorld
    this.inverse = skin.bindMatrixInverse
  }

  /** Moves the skin to the origin, if it would look the same. */
  begin(material: Material): void {
    const { skin } = this
    if (skin.bindMode !== AttachedBindMode || !this.suits(material) || !keepsAngles(this.world)) return
    skin.matrixWorld = origin
    skin.bindMatrixInverse = unbind
    unbind.elements[FIRST_BONE] = 0
    const { skeleton } = skin
    if (!this.readsSheet || skeleton.boneTexture || !(skeleton instanceof PartSkeleton) || !skeleton.sheet) return
    skeleton.boneTexture = skeleton.sheet.textureFor(skeleton.place)
    this.onSheet = skeleton.boneTexture !== null
    if (this.onSheet) unbind.elements[FIRST_BONE] = skeleton.place.first
  }

  end(): void {
    const { skin } = this
    if (skin.matrixWorld !== origin) return
    if (this.onSheet) skin.skeleton.boneTexture = null
    this.onSheet = false
    skin.matrixWorld = this.world
    skin.bindMatrixInverse = this.inverse
  }

  /** Whether a material does nothing in the mesh's own space after skinning. A game's shader might. */
  private suits(material: Material): boolean {
    /* oxlint-disable typescript/unbound-method -- the hooks are compared, and not called */
    if (material.onBeforeCompile !== this.hook) {
      this.hook = material.onBeforeCompile
      // The engine wraps the hook of each material that it draws, and ends the key with the source of what it wrapped.
      // A hook that the game has just set is not wrapped yet, and its key is still that of the one before.
      const key = hasNewHook(material) ? '' : material.customProgramCacheKey()
      this.readsSheet = key.endsWith(String(readSheet))
      this.stock = this.readsSheet || key.endsWith(String(Material.prototype.onBeforeCompile))
    }
    if (!this.stock || material.onBeforeRender !== Material.prototype.onBeforeRender) return false
    /* oxlint-enable typescript/unbound-method */
    if (!(material instanceof MeshStandardMaterial) || 'isMeshPhysicalMaterial' in material) return false
    return !material.displacementMap && material.normalMapType !== ObjectSpaceNormalMap
  }
}
