import {
  AdditiveBlending,
  Box3,
  DoubleSide,
  DynamicDrawUsage,
  IncrementWrapStencilOp,
  InstancedMesh,
  LessDepth,
  ShaderMaterial,
  Uniform,
  Vector2,
  Vector4,
  type Frustum,
  type Material,
  type Mesh,
  type Side,
} from 'three'
import { transformBox } from '../../math/transform-box.js'
import type { Allocation, Heap } from '../../memory/heap.js'
import { Cell } from '../../render/cell.js'
import type { Caster } from '../shadows/caster.js'
import type { Casters } from '../shadows/casters.js'
import type { Source } from '../source.js'
import type { DrawList } from './draw-list.js'
import { shades } from './shades.js'
import { VOLUME_FRAGMENT, VOLUME_VERTEX } from './stencil-glsl.js'
import { variantOf, viewOf } from '../shadows/view-of.js'
import { VolumeCache, type SharedVolume } from './volume-cache.js'

interface Volume {
  readonly shared: SharedVolume
  readonly material: Material
  /** A view of the caster, or for a cell, those of its copies that matter to the present light. */
  object?: Mesh
  allocation?: Allocation
}

const box = new Box3()

/** The side of a material that casts, if any does. */
function castingSide(material: Material | Material[] | undefined): Side | undefined {
  if (!Array.isArray(material)) {
    return material?.visible && material.blending !== AdditiveBlending
      ? (material.shadowSide ?? material.side)
      : undefined
  }
  let side: Side | undefined
  for (let i = 0; i < material.length; i++) side ??= castingSide(material[i])
  return side
}

/** The shadow volume of each caster. */
export class Volumes {
  readonly uniforms = { flLightPlace: new Uniform(new Vector4()), flExtrusion: new Uniform(new Vector2()) }
  private readonly volumes = new Map<Caster, Volume>()
  private readonly materials = new Map<string, Material>()
  private readonly cache: VolumeCache

  constructor(
    private readonly casters: Casters,
    private readonly list: DrawList,
    private readonly heap: Heap,
  ) {
    this.cache = new VolumeCache(heap)
    casters.removed.add((caster) => this.forget(caster))
  }

  /** Catches up with casters that are new, or have another geometry or side. */
  prepare(): void {
    this.casters.scan()
    const { items } = this.casters.all
    for (let i = 0; i < items.length; i++) {
      const { mesh } = items[i]
      const side = 'isBatchedMesh' in mesh ? undefined : castingSide(mesh.material)
      const shared = this.volumes.get(items[i])?.shared
      if (shared ? shared.source === mesh.geometry && shared.side === side : side === undefined) continue
      this.forget(items[i])
      if (side !== undefined) this.enrol(items[i], side)
    }
  }

  /** Lists the volumes of one light that may be in view. */
  gather(light: Source, frustum: Frustum): void {
    const { items } = this.casters.all
    for (let i = 0; i < items.length; i++) {
      const { mesh, bounds } = items[i]
      const volume = this.volumes.get(items[i])
      if (!volume || !shades(bounds, light, frustum)) continue
      mesh.lazyPose?.pose()
      const object = this.objectFor(mesh, volume)
      if (mesh instanceof Cell) this.pickCopies(mesh, object as InstancedMesh, light, frustum)
      if (object.count > 0) this.list.add(object)
    }
  }

  dispose(): void {
    for (const caster of this.volumes.keys()) this.forget(caster)
    for (const material of this.materials.values()) material.dispose()
  }

  private enrol(caster: Caster, side: Side): void {
    const { mesh } = caster
    const variant = mesh instanceof Cell ? `cell ${mesh.geometry.morphAttributes.position?.length}` : variantOf(mesh)
    const known = this.materials.get(variant)
    const volume = { shared: this.cache.take(mesh.geometry, side), material: known ?? this.createMaterial() }
    this.volumes.set(caster, volume)
    this.materials.set(variant, volume.material)
    if (!known) this.list.compileSoon(this.objectFor(mesh, volume))
  }

  private objectFor(mesh: Mesh, volume: Volume): Mesh {
    const { material } = volume
    const { geometry } = volume.shared
    if (!(mesh instanceof Cell)) volume.object ??= viewOf(mesh, { material, geometry })
    else if (!volume.object || (volume.object as InstancedMesh).instanceMatrix.count < mesh.count) {
      this.reserve(mesh, volume)
    }
    volume.object!.geometry = geometry
    return volume.object!
  }

  private reserve(cell: Cell, volume: Volume): void {
    const capacity = cell.instanceMatrix.count
    const copies = new InstancedMesh(volume.shared.geometry, volume.material, capacity)
    volume.object = Object.assign(copies, { matrixWorld: cell.matrixWorld, frustumCulled: false })
    copies.instanceMatrix.setUsage(DynamicDrawUsage)
    volume.allocation?.free()
    volume.allocation = this.heap.allocate('buffer', 'shadow volume copies', capacity * 64, () => copies.dispose())
  }

  private pickCopies(cell: Cell, copies: InstancedMesh, light: Source, frustum: Frustum): void {
    const from = cell.instanceMatrix.array
    const { array } = copies.instanceMatrix
    let at = 0
    for (let slot = 0; slot < cell.count; slot++) {
      if (!shades(transformBox(cell.boundsOf(slot, box), cell.matrixWorld, box), light, frustum)) continue
      for (let i = slot * 16; i < slot * 16 + 16; i++) array[at++] = from[i]
    }
    copies.count = at / 16
    copies.instanceMatrix.needsUpdate = true
  }

  private createMaterial(): Material {
    return new ShaderMaterial({
      uniforms: this.uniforms,
      vertexShader: VOLUME_VERTEX,
      fragmentShader: VOLUME_FRAGMENT,
      side: DoubleSide,
      colorWrite: false,
      depthWrite: false,
      depthFunc: LessDepth,
      stencilWrite: true,
      stencilZFail: IncrementWrapStencilOp,
    })
  }

  private forget(caster: Caster): void {
    const volume = this.volumes.get(caster)
    if (!volume) return
    volume.allocation?.free()
    this.cache.give(volume.shared)
    this.volumes.delete(caster)
  }
}
