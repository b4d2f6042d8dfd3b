import {
  Camera,
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  RedFormat,
  Scene,
  Vector2,
  WebGLRenderTarget,
  type Object3D,
  type WebGLRenderer,
} from 'three'
import type { Engine } from '../../kernel/engine.js'
import type { Allocation, Heap } from '../../memory/heap.js'
import type { Caster } from './caster.js'
import { Casters } from './casters.js'
import { DepthMaterials } from './depth-materials.js'
import { aimThrough, type Viewpoint } from './faces.js'
import { createStandIn, type StandIn } from './stand-in.js'
import { ATLAS_HEIGHT, ATLAS_WIDTH, type Tile } from './tiles.js'

/** Draws casters into the atlas. */
export class AtlasPainter {
  readonly target: WebGLRenderTarget
  /** A texel's share of the width and the height. */
  readonly texel = new Vector2()
  private allocations: Allocation[] = []
  private readonly scene = new Scene()
  private readonly camera = new Camera()
  private readonly casters: Casters
  private readonly heap: Heap
  private readonly materials = new DepthMaterials()
  private readonly standIns = new Map<Caster, StandIn>()
  /** The stand-ins that the present light sees, and through which faces. */
  private readonly seen: StandIn[] = []
  private readonly seenBy: number[] = []
  /** Fills the scene's list of children, which would give up its storage if it were shortened. */
  private readonly blank = Object.assign(new Camera(), { visible: false })

  constructor(
    engine: Engine,
    private readonly renderer: WebGLRenderer,
    top: number,
  ) {
    const depthTexture = new DepthTexture(ATLAS_WIDTH, ATLAS_HEIGHT)
    Object.assign(depthTexture, { compareFunction: LessEqualCompare, minFilter: LinearFilter, magFilter: LinearFilter })
    // three has no target without colour, so it gets the smallest there is.
    this.target = new WebGLRenderTarget(ATLAS_WIDTH, ATLAS_HEIGHT, { format: RedFormat, depthTexture })
    this.target.scissorTest = true
    this.heap = engine.heaps.open('engine')
    this.scene.matrixWorldAutoUpdate = this.camera.matrixWorldAutoUpdate = false
    this.casters = engine.system(Casters)
    this.casters.removed.add((caster) => this.forget(caster))
    this.resize(top)
  }

  /** Makes the atlas as large as a tile of level `top`, and empty. */
  resize(top: number): void {
    const { heap, target } = this
    const [width, height] = [ATLAS_WIDTH >> top, ATLAS_HEIGHT >> top]
    for (const allocation of this.allocations) allocation.free()
    target.setSize(width, height)
    this.texel.set(1 / width, 1 / height)
    this.allocations = [
      heap.allocate('texture', 'shadow atlas', width * height * 4, () => target.dispose()),
      heap.allocate('texture', 'shadow atlas colour', width * height),
    ]
    this.restore()
  }

  /** A shadow sampler needs its texture to exist, even before anything is drawn in it. */
  restore(): void {
    this.renderer.initRenderTarget(this.target)
  }

  /** Draws some faces of one light, with the atlas as the render target. */
  paint(light: Viewpoint, tile: Tile, faces: number): void {
    const { renderer, scene, camera, target, seen, seenBy } = this
    const { children } = scene
    const { size } = tile
    const count = this.look(light)
    renderer.autoClear = false
    for (let face = 0; face < 6; face++) {
      if (!(faces & (1 << face))) continue
      let drawn = 0
      for (let i = 0; i < count; i++) if (seenBy[i] & (1 << face)) children[drawn++] = seen[i].objectFor(face)
      children.fill(this.blank, drawn)
      target.scissor.copy(target.viewport.set(tile.x + (face % 3) * size, tile.y + (face < 3 ? 0 : size), size, size))
      renderer.setRenderTarget(target)
      renderer.state.buffers.depth.setMask(true)
      renderer.clearDepth()
      aimThrough(camera, light.from, face, size)
      if (drawn > 0) renderer.render(scene, camera)
    }
    children.fill(this.blank)
  }

  /** Gives every caster its stand-in, and compiles for it, so that a light that is turned on near it later links nothing. */
  prepare(): void {
    const { items } = this.casters.all
    let fresh: Object3D[] | undefined
    for (let i = 0; i < items.length; i++) {
      const caster = items[i]
      if (!caster.restyled) continue
      caster.restyled = this.materials.grown = false
      this.standIns.get(caster)?.free()
      const standIn = createStandIn(caster, this.materials.of(caster), this.heap)
      this.standIns.set(caster, standIn)
      if (this.materials.grown) (fresh ??= []).push(standIn.objectFor(0))
    }
    if (!fresh) return
    const previous = this.renderer.getRenderTarget()
    this.renderer.setRenderTarget(this.target)
    this.renderer.compile(Object.assign(new Scene(), { children: fresh }), this.camera, this.scene)
    this.renderer.setRenderTarget(previous)
  }

  dispose(): void {
    for (const standIn of this.standIns.values()) standIn.free()
    this.materials.dispose()
  }

  private look(light: Viewpoint): number {
    const { items } = this.casters.all
    let count = 0
    for (let i = 0; i < items.length; i++) {
      const standIn = this.standIns.get(items[i])!
      const faces = standIn.look(light)
      if (faces === 0) continue
      this.seen[count] = standIn
      this.seenBy[count++] = faces
    }
    return count
  }

  private forget(caster: Caster): void {
    this.standIns.get(caster)?.free()
    this.standIns.delete(caster)
    this.materials.forget(caster)
    this.seen.length = 0
  }
}
