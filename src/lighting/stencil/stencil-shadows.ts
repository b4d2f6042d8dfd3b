import { Uniform, Vector3, Vector4, type Camera, type Texture } from 'three'
import type { Engine } from '../../kernel/engine.js'
import { addLightFilter } from '../light-filter.js'
import type { Source } from '../source.js'
import { MaskPainter } from './mask-painter.js'
import { Masks } from './masks.js'
import { isSun } from './shades.js'
import { MOST_STENCILS, STENCIL_GLSL } from './stencil-glsl.js'

/** A light that has a stencil counts this many times over, so that near equals do not keep changing places. */
const INCUMBENCY = 1.25
/** A light with no range counts as having this one, in metres. */
const WIDE_RANGE = 50

const eye = new Vector3()
const viewport = new Vector4()

/** How large a light's reach looks from `eye`. */
function importance(light: Source): number {
  const range = Math.min(light.radius, WIDE_RANGE)
  const size = isSun(light) ? Infinity : range / (light.position.distanceTo(eye) + range / 2)
  return light.marks.x > 0 ? size * INCUMBENCY : size
}

/** Shadow volumes. Before each draw of the scene they are counted into a mask, which the light loop reads. */
export class StencilShadows {
  /** Null where there is no GPU. */
  private readonly painter: MaskPainter | null
  private readonly masks = new Masks()
  private readonly uniforms = { flMask: new Uniform<Texture | null>(null), flToMask: new Uniform(new Vector4()) }
  /** The lights that have a bit in the masks. */
  private readonly marked: Source[] = []
  private count = 0

  constructor(private readonly engine: Engine) {
    const { renderer } = engine
    this.painter = renderer && new MaskPainter(engine, renderer)
    if (!renderer) return
    addLightFilter(engine, {
      key: 'stencil',
      uniforms: this.uniforms,
      beforeDraw: (scene, camera) => this.show(scene === engine.scene ? camera : null),
      ...STENCIL_GLSL,
    })
  }

  /** Gives stencils to the most important of `lights`, which it moves to the front. Returns how many have one. */
  choose(lights: Source[], asking: number): number {
    const { marked } = this
    if (asking > MOST_STENCILS) this.rank(lights, asking)
    for (let i = 0; i < this.count; i++) marked[i].marks.x = 0
    this.count = Math.min(asking, MOST_STENCILS)
    for (let i = 0; i < this.count; i++) (marked[i] = lights[i]).marks.x = i + 1
    return this.count
  }

  /** Draws the mask for a camera that is about to draw the scene into the present viewport. */
  draw(camera: Camera): void {
    const { renderer, stats, heaps } = this.engine
    this.masks.sweep(stats.frames)
    if (!renderer || this.count === 0) return
    renderer.getCurrentViewport(viewport)
    const mask = this.masks.take(camera, stats.frames)
    mask.fit(Math.max(1, Math.round(viewport.z)), Math.max(1, Math.round(viewport.w)), heaps.open('engine'))
    this.painter?.paint(mask.target, camera, this.marked, this.count)
  }

  dispose(): void {
    this.painter?.dispose()
  }

  private show(camera: Camera | null): void {
    const { flMask, flToMask } = this.uniforms
    const target = camera && this.count > 0 ? this.masks.of(camera)?.target : undefined
    flMask.value = target?.texture ?? null
    if (!target) return void flToMask.value.setScalar(0)
    // The pass behind glass may be drawn smaller than the picture.
    const { x, y, z, w } = this.engine.renderer!.getCurrentViewport(viewport)
    flToMask.value.set(x, y, target.viewport.z / z, target.viewport.w / w)
  }

  private rank(lights: Source[], asking: number): void {
    this.engine.log.once(
      'warn',
      `More than ${MOST_STENCILS} lights have shadow="stencil", so the farthest cast soft shadows instead. ` +
        'To choose which, give those shadow={true}.',
    )
    eye.setFromMatrixPosition(this.engine.camera.matrixWorld)
    for (let i = 0; i < MOST_STENCILS; i++) {
      let best = i
      for (let k = i + 1; k < asking; k++) if (importance(lights[k]) > importance(lights[best])) best = k
      const light = lights[best]
      lights[best] = lights[i]
      lights[i] = light
    }
  }
}
