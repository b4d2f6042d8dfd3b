import {
  MeshDepthMaterial,
  NoBlending,
  type Camera,
  type Frustum,
  type Material,
  type Mesh,
  type MeshPhysicalMaterial,
  type Object3D,
} from 'three'
import type { Part } from '../../render/part.js'
import type { DrawList } from './draw-list.js'
import { writeViewDepth } from './stencil-glsl.js'
import { variantOf, viewOf } from '../shadows/view-of.js'

type Shaping = 'map' | 'alphaMap' | 'displacementMap' | 'displacementScale' | 'displacementBias'
type Surface = Material & Partial<Pick<MeshPhysicalMaterial, Shaping | 'transmission' | 'wireframe'>>

/** Surfaces are drawn a quarter of a pixel's slope nearer than they are, which keeps a lit one clear of its own volume. */
const STYLE = { polygonOffset: true, polygonOffsetFactor: -0.25, polygonOffsetUnits: -4, blending: NoBlending }

class SurfaceMaterial extends MeshDepthMaterial {
  override onBeforeCompile(shader: Parameters<typeof writeViewDepth>[0]): void {
    writeViewDepth(shader)
  }
}

const isSolid = (source: Surface): boolean =>
  source.visible && source.colorWrite && !source.transparent && !source.transmission && !source.wireframe
const isShaped = (source: Surface): boolean =>
  !!(source.displacementMap ?? (source.alphaTest > 0 && (source.map ?? source.alphaMap)))

/** The opaque surfaces that take shadows, drawn for their depth alone. */
export class Receivers {
  private readonly views = new WeakMap<Mesh, { view: Mesh; geometry: unknown; kit: (Material | undefined)[] }>()
  /** For each variant of mesh, a material for each side. */
  private readonly kits = new Map<string, (Material | undefined)[]>()
  private readonly hidden = new SurfaceMaterial({ visible: false })
  private readonly shaped = new WeakMap<Material, WeakMap<object, MeshDepthMaterial>>()

  constructor(private readonly list: DrawList) {}

  /** Lists those in view. */
  gather(object: Object3D, camera: Camera, frustum: Frustum): void {
    if (!object.visible) return
    const { isMesh, batch, replaced } = object as Partial<Part>
    if (isMesh && object.receiveShadow && !batch && !replaced && object.layers.test(camera.layers)) {
      const view = this.dress(object as Mesh)
      if (!object.frustumCulled || (object as Mesh).intersectsFrustum(frustum)) this.list.add(view)
    }
    const { children } = object
    for (let i = 0; i < children.length; i++) this.gather(children[i], camera, frustum)
  }

  dispose(): void {
    for (const material of [...this.kits.values()].flat()) material?.dispose()
  }

  private dress(mesh: Mesh): Mesh {
    const { material, geometry } = mesh
    let known = this.views.get(mesh)
    if (known?.geometry !== geometry) {
      const variant = `${variantOf(mesh)} ${'normal' in geometry.attributes}`
      if (!this.kits.has(variant)) this.kits.set(variant, [])
      known = { view: viewOf(mesh, { material: this.hidden }), geometry, kit: this.kits.get(variant)! }
      this.views.set(mesh, known)
    }
    const { view, kit } = known!
    if (Array.isArray(material)) {
      if (!Array.isArray(view.material) || view.material.length !== material.length) view.material = [...material]
      for (let i = 0; i < material.length; i++) view.material[i] = this.materialFor(material[i], view, kit)
    } else view.material = this.materialFor(material, view, kit)
    return view
  }

  private materialFor(source: Surface | undefined, view: Mesh, kit: (Material | undefined)[]): Material {
    if (!source || !isSolid(source)) return this.hidden
    if (!isShaped(source)) return (kit[source.side] ??= this.create(source, view))
    const material = this.shaped.get(source)?.get(kit) ?? this.createShaped(source, view, kit)
    material.side = source.side
    material.alphaTest = source.alphaTest
    material.map = source.map ?? null
    material.alphaMap = source.alphaMap ?? null
    material.displacementMap = source.displacementMap ?? null
    material.displacementScale = source.displacementScale ?? 1
    material.displacementBias = source.displacementBias ?? 0
    return material
  }

  private createShaped(source: Surface, view: Mesh, kit: object): MeshDepthMaterial {
    const material = this.create(source, view)
    this.shaped.set(source, (this.shaped.get(source) ?? new WeakMap<object, MeshDepthMaterial>()).set(kit, material))
    // The engine disposes of every lit material when the game ends, so this goes then at the latest.
    const free = (): void => {
      source.removeEventListener('dispose', free)
      this.shaped.get(source)?.delete(kit)
      material.dispose()
    }
    source.addEventListener('dispose', free)
    return material
  }

  private create({ side }: Surface, view: Mesh): MeshDepthMaterial {
    this.list.compileSoon(view)
    return new SurfaceMaterial({ ...STYLE, side })
  }
}
