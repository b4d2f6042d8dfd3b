import { Scene, type Object3D, type WebGLRenderer } from 'three'
import { describe } from '../../formats/describe.js'
import type { Engine } from '../../kernel/engine.js'
import { Signal } from '../../kernel/signal.js'
import { Priority } from '../../kernel/task.js'
import { TargetKeeper } from '../../render/target-keeper.js'
import { Stage } from '../../scene/stage.js'
import { showBounds } from './bounds.js'
import { showClusters } from './clusters.js'
import { showColliders, showNavigation } from './debug-views.js'
import { showHighlight } from './highlight.js'
import type { Easel, Layer } from './layer.js'
import { showLightRanges } from './light-ranges.js'
import { showShadowAtlas } from './shadow-atlas.js'

const LAYERS = {
  colliders: showColliders,
  bounds: showBounds,
  lightRanges: showLightRanges,
  clusters: showClusters,
  shadowAtlas: showShadowAtlas,
  navigation: showNavigation,
} satisfies Record<string, (easel: Easel) => Layer>

export type OverlayKind = keyof typeof LAYERS

/** Every kind of overlay, in the order for a menu. */
export const OVERLAY_KINDS = Object.keys(LAYERS) as readonly OverlayKind[]

const HEAP = 'overlays'

/**
 * Draws what explains a scene over the finished frame. The overlays have a scene of their own, so no ray, shadow, mirror,
 * bake or save meets them, and `engine.stats` does not count them. With all of them off it holds nothing and does nothing.
 */
export class Overlays {
  /** While false nothing is drawn, and what is on stays on. Default true. */
  visible = true
  /** @internal */
  readonly scene = new Scene()
  private readonly shown = new Map<OverlayKind | 'highlight', Layer>()
  private layers: Layer[] = []
  private readonly highlighted: Object3D[] = []
  private readonly changed = new Signal()
  private readonly keeper = new TargetKeeper()
  private stop: (() => void) | undefined
  /** Where the game's scene has been drawn in this frame. */
  private drawn: 'nowhere' | 'target' | 'canvas' = 'nowhere'

  constructor(private readonly engine: Engine) {}

  isOn(kind: OverlayKind): boolean {
    return this.shown.has(kind)
  }

  /** Shows or removes an overlay, from the next frame on. */
  set(kind: OverlayKind, on: boolean): void {
    if (!Object.hasOwn(LAYERS, kind)) {
      throw new RangeError(`There is no overlay ${describe(kind)}. Give one of ${OVERLAY_KINDS.join(', ')}.`)
    }
    if (this.toggle(kind, on, LAYERS[kind])) this.changed.emit()
  }

  /** Outlines these objects, in place of the last ones: actors, lights, bones, groups or any others. Give none to stop. */
  highlight(objects: Iterable<Object3D>): void {
    const { highlighted } = this
    highlighted.length = 0
    for (const object of objects) highlighted.push(object)
    this.toggle('highlight', highlighted.length > 0, (easel) => showHighlight(easel, highlighted))
  }

  /** Calls `listener` when an overlay is turned on or off, until the result is called. It suits `useSyncExternalStore`. */
  readonly subscribe = (listener: () => void): (() => void) => this.changed.add(listener)

  dispose(): void {
    this.highlight([])
    for (const kind of OVERLAY_KINDS) this.set(kind, false)
  }

  private toggle(kind: OverlayKind | 'highlight', on: boolean, show: (easel: Easel) => Layer): boolean {
    const { engine, shown } = this
    if (on === shown.has(kind) || (on && engine.disposed)) return false
    if (on) shown.set(kind, show({ engine, heap: engine.heaps.open(HEAP), root: this.scene }))
    else {
      shown.get(kind)?.free()
      shown.delete(kind)
    }
    this.layers = [...shown.values()]
    if (shown.size > 0) this.stop ??= this.start()
    else this.stop?.()
    return true
  }

  private start(): () => void {
    const { engine } = this
    const task = engine.tasks.add({
      name: 'overlays',
      priority: Priority.last,
      preRender: () => void (this.drawn = 'nowhere'),
      render: () => this.render(),
    })
    const unlisten = engine.system(Stage).afterDraw.add(() => {
      if (this.drawn !== 'canvas') this.drawn = engine.renderer?.getRenderTarget() ? 'target' : 'canvas'
    })
    return () => {
      task.stop()
      unlisten()
      engine.heaps.destroy(HEAP)
      this.stop = undefined
    }
  }

  private render(): void {
    const { layers } = this
    const { renderer } = this.engine
    if (!this.visible) return
    // While the scene is suspended the canvas shows its last picture, which touching it would wipe.
    if (renderer && (this.drawn === 'nowhere' || renderer.getContext().isContextLost())) return
    for (let i = 0; i < layers.length; i++) layers[i].update()
    if (renderer && !renderer.xr.isPresenting) this.draw(renderer)
  }

  private draw(renderer: WebGLRenderer): void {
    const { camera, stats } = this.engine
    const { drawCalls, triangles } = stats
    const { autoReset } = renderer.info
    const { mask } = camera.layers
    this.keeper.save(renderer)
    try {
      renderer.setRenderTarget(null)
      renderer.autoClear = renderer.info.autoReset = false
      camera.layers.enable(0)
      // After post-processing the canvas does not hold the scene's depth.
      if (this.drawn === 'target') {
        renderer.state.buffers.depth.setMask(true)
        renderer.clearDepth()
      }
      renderer.render(this.scene, camera)
    } finally {
      camera.layers.mask = mask
      renderer.info.autoReset = autoReset
      this.keeper.restore(renderer)
      stats.drawCalls = drawCalls
      stats.triangles = triangles
    }
  }
}
