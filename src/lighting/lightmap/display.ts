import {
  DataArrayTexture,
  Group,
  LinearFilter,
  type Mesh,
  RGBFormat,
  Uniform,
  UnsignedInt5999Type,
  type Material,
  type Object3D,
} from 'three'
import type { Engine } from '../../kernel/engine.js'
import type { Allocation } from '../../memory/heap.js'
import { MergedParts } from '../../render/merged-parts.js'
import type { Part, PartWatcher } from '../../render/part.js'
import { isShownIn } from '../../scene/anchor.js'
import { Stage } from '../../scene/stage.js'
import { LAYERS, type LightmapBake } from './bake.js'
import { BakedMaterials } from './baked-material.js'
import { Balance } from './balance.js'
import { isNativeSun } from './fingerprint.js'
import type { Merged } from './merge.js'
import { isInPlace, SLACK, type Piece, type Survey } from './survey.js'

const nothing = (): void => {}

/** A bake on show: merged meshes that draw in place of the actors' parts, for as long as those stay as they were. */
export class Display implements PartWatcher {
  readonly group = new Group()
  private readonly pieces = new Map<Part, Piece>()
  private readonly casters: Mesh[] = []
  private readonly allocations: Allocation[] = []
  private readonly views = new Map<Material, Material>()
  private readonly mark: number
  private readonly balance: Balance
  private readonly unhook: () => void
  private stale = false

  /** `onStale` is told what has changed, perhaps in the middle of a draw. */
  constructor(
    engine: Engine,
    private readonly root: Object3D & { scope: string },
    readonly survey: Survey,
    readonly bake: LightmapBake,
    merged: readonly Merged[],
    private readonly onStale: (what: string) => void,
  ) {
    const { group, views } = this
    const materials = engine.system(BakedMaterials)
    const heap = engine.heaps.within(root.scope, 'scene')
    const texture = new DataArrayTexture(bake.texels, bake.width, bake.height, LAYERS)
    Object.assign(texture, {
      format: RGBFormat,
      type: UnsignedInt5999Type,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
      needsUpdate: true,
    })
    this.allocations.push(heap.allocate('texture', 'lightmap', bake.texels.byteLength, () => texture.dispose()))
    this.mark = materials.nextMark()
    const uniforms = {
      flBake: new Uniform(texture),
      flBakeMark: new Uniform(this.mark),
      flBakeAmbient: new Uniform(survey.ambient),
    }
    for (const { pieces, origin, geometry } of merged) {
      const { material, casts, shaded } = pieces[0]
      if (!views.has(material)) views.set(material, materials.view(material, uniforms))
      const bytes = [geometry.index!, ...Object.values(geometry.attributes)].reduce(
        (sum, { array }) => sum + array.byteLength,
        0,
      )
      this.allocations.push(heap.allocate('geometry', 'baked actors', bytes, () => geometry.dispose()))
      const mesh = new MergedParts(
        geometry,
        views.get(material)!,
        pieces.map(({ part }) => part),
      )
      mesh.receiveShadow = shaded
      mesh.matrixWorld.setPosition(mesh.position.copy(origin))
      group.add(mesh)
      if (casts) this.casters.push(mesh)
    }
    // The meshes are in world space, whatever the scene's own transform is.
    Object.assign(group, { name: 'footlight lightmap', updateMatrixWorld: nothing })
    engine.scene.add(group)
    for (const piece of survey.pieces) {
      this.pieces.set(piece.part, piece)
      Object.assign(piece.part, { watcher: this, replaced: piece.receives }).invalidate()
    }
    for (const { light, bounceOnly } of survey.lights) if (!bounceOnly) light.source.marks.y = this.mark
    for (const { part } of survey.pieces) this.review(part)
    this.balance = new Balance(survey.lights, (light, other) =>
      engine.log.warn(
        `${light.label} is off, or far from its baked intensity, while ${other.label} is not. They share one baked ` +
          'shadow where they overlap, so light may pass through walls there. Move lights that are switched or dimmed ' +
          'on their own out of the <Lightmap>, and give them the shadow prop.',
      ),
    )
    this.unhook = engine.system(Stage).beforeDraw(() => this.reviewLights())
  }

  /** A sun with a shadow has no baked one, so it always needs the casters. */
  setLiveShadows(wanted: boolean): void {
    const cast = wanted || this.survey.lights.some(({ bounceOnly }) => bounceOnly)
    for (const mesh of this.casters) mesh.castShadow = cast
  }

  /** Whether it is still right, and shows this bake on these very parts and lights. */
  shows(bake: LightmapBake, { pieces, lights }: Survey): boolean {
    const own = this.survey
    return (
      !this.stale &&
      bake === this.bake &&
      pieces.every(({ part }, i) => part === own.pieces[i].part) &&
      lights.every(({ light }, i) => light === own.lights[i].light)
    )
  }

  review(part: Part): void {
    const { geometry, material, matrix, casts, shaded } = this.pieces.get(part)!
    const { owner, matrixWorld } = part
    const same =
      owner?.still &&
      (!this.root.visible || isShownIn(this.root, part)) &&
      part.geometry === geometry &&
      [part.material].flat().includes(material) &&
      part.castShadow === casts &&
      part.receiveShadow === shaded &&
      matrix.elements.every((value, i) => Math.abs(value - matrixWorld.elements[i]) < SLACK)
    if (!same) this.spoil(owner ? `${owner.label} has changed` : 'an actor has gone or has a new look')
  }

  free(): void {
    this.unhook()
    this.group.removeFromParent()
    for (const part of this.pieces.keys()) {
      if (part.watcher === this) Object.assign(part, { watcher: null, replaced: false }).invalidate()
    }
    for (const { light } of this.survey.lights) if (light.source.marks.y === this.mark) light.source.marks.y = 0
    for (const view of this.views.values()) view.dispose()
    for (const allocation of this.allocations) allocation.free()
  }

  private spoil(what: string): void {
    this.stale = true
    this.onStale(what)
  }

  private reviewLights(): void {
    const { lights } = this.survey
    for (let i = 0; i < lights.length; i++) {
      const { light, reach, bounceOnly } = lights[i]
      if (!light.stage || !isInPlace(light, reach))
        return this.spoil(`${light.label} has moved, changed its reach or gone`)
      if (isNativeSun(light) !== bounceOnly) return this.spoil(`${light.label} has changed its shadow prop`)
    }
    if (this.group.visible) this.balance.review()
  }
}
