import {
  AdditiveBlending,
  DoubleSide,
  MeshDepthMaterial,
  type Material,
  type Mesh,
  type MeshStandardMaterial,
} from 'three'
import type { Caster, CastingMaterial } from './caster.js'
import { FILTER_RADIUS } from './shadow-glsl.js'
import { variantOf } from './view-of.js'

/** Surfaces are pushed back by their slope over all the texels that the filter reads, and by a little more for rounding. */
const OFFSET = { polygonOffset: true, polygonOffsetFactor: FILTER_RADIUS + 1, polygonOffsetUnits: 4, colorWrite: false }

class DepthMaterial extends MeshDepthMaterial {
  // The lookup expects plain depth, whatever the renderer uses.
  override onBeforeCompile(shader: { fragmentShader: string }): void {
    shader.fragmentShader = shader.fragmentShader.replace('#include <logdepthbuf_fragment>', '')
  }
}

/** The materials that casters are drawn into the atlas with. Opaque casters share a few. */
export class DepthMaterials {
  /** Whether one has been made since this was cleared. */
  grown = false
  private readonly shared = new Map<string, Material>()
  private readonly own = new Map<Caster, Material[]>()

  of(caster: Caster): Material | Material[] {
    const { mesh } = caster
    this.forget(caster)
    return Array.isArray(mesh.material)
      ? mesh.material.map((each) => this.one(caster, mesh, each))
      : this.one(caster, mesh, mesh.material)
  }

  forget(caster: Caster): void {
    for (const material of this.own.get(caster) ?? []) material.dispose()
    this.own.delete(caster)
  }

  dispose(): void {
    for (const material of [...this.shared.values(), ...[...this.own.values()].flat()]) material.dispose()
  }

  private one(caster: Caster, mesh: Mesh, source: CastingMaterial): Material {
    const { min, max } = mesh.geometry.boundingBox!
    // A solid is drawn by its fronts, so that a light inside its own bulb gets out. A sheet has no inside.
    const flat = Math.min(max.x - min.x, max.y - min.y, max.z - min.z) < 1e-6
    const side = source.shadowSide ?? (flat ? DoubleSide : source.side)
    const visible = source.visible && source.blending !== AdditiveBlending
    const custom = mesh.customDepthMaterial ?? source.shadowMaterial
    if (custom && visible) {
      this.grown = true
      return Object.assign(custom, { side }, mesh.customDepthMaterial ? undefined : OFFSET)
    }
    const {
      map = null,
      alphaMap = null,
      alphaTest,
      displacementMap = null,
      displacementScale = 1,
      displacementBias = 0,
    } = source as Partial<MeshStandardMaterial> & Material
    if (displacementMap || (alphaTest > 0 && (map || alphaMap))) {
      const material = this.create({
        side,
        visible,
        map,
        alphaMap,
        alphaTest,
        displacementMap,
        displacementScale,
        displacementBias,
      })
      this.own.set(caster, [...(this.own.get(caster) ?? []), material])
      return material
    }
    const key = `${side} ${visible} ${variantOf(mesh)}`
    if (!this.shared.has(key)) this.shared.set(key, this.create({ side, visible }))
    return this.shared.get(key)!
  }

  private create(options: ConstructorParameters<typeof MeshDepthMaterial>[0]): Material {
    this.grown = true
    return new DepthMaterial({ ...OFFSET, ...options })
  }
}
