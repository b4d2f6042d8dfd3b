import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  RedFormat,
  Uniform,
  UnsignedInt248Type,
  UnsignedIntType,
  Vector2,
  Vector4,
  WebGLRenderTarget,
  type Camera,
  type WebGLRenderer,
} from 'three'
import type { Engine } from '../kernel/engine.js'
import type { Allocation } from '../memory/heap.js'
import { Stage } from '../scene/stage.js'
import { blit, type BlitCopy } from './blit.js'

/** Declares the uniforms, and `flSceneDistance( uv )`: how far in front of the camera the scene is there, in metres. */
export const SCENE_DEPTH_GLSL = /* glsl */ `
uniform highp sampler2D flDepth;
uniform highp vec4 flDepthToView;
uniform highp vec2 flDepthTexel; // multiply gl_FragCoord.xy by it for a uv

highp float flSceneDistance( highp vec2 uv ) {
  highp float clip = textureLod( flDepth, uv, 0.0 ).x * 2.0 - 1.0;
  return - ( clip * flDepthToView.x + flDepthToView.y ) / ( clip * flDepthToView.z + flDepthToView.w );
}`

/** Where depth cannot be copied, the scene counts as this far away, in metres. */
const NOWHERE = 1e9
/** A render target's copy that no draw has asked for in this many frames is freed. */
const IDLE_FRAMES = 300

interface Copy extends BlitCopy {
  readonly allocation: Allocation
  usedAt: number
}

/**
 * A copy of the depth that has been drawn so far, for what fades against the scene or hides behind it.
 * It is blitted from whatever is being drawn to, the canvas included, so the scene is not drawn twice.
 */
export class SceneDepth {
  readonly uniforms = {
    flDepth: new Uniform<DepthTexture | null>(null),
    flDepthToView: new Uniform(new Vector4(0, -NOWHERE, 0, 1)),
    flDepthTexel: new Uniform(new Vector2()),
  }
  /** By the target that they copy; null is the canvas. */
  private readonly copies = new Map<WebGLRenderTarget | null, Copy>()
  private copiedIn = -1
  private copiedFrom: WebGLRenderTarget | null = null

  constructor(private readonly engine: Engine) {
    engine.system(Stage).restored.add(() => this.dispose())
  }

  /** Call it from an object's `onBeforeRender` after the opaque pass, or after a draw. It copies once for each draw. */
  capture(renderer: WebGLRenderer, camera: Camera): void {
    const source = renderer.getRenderTarget()
    // A draw nested in another moves three's count on for both, so the target is compared too.
    if (this.copiedIn === renderer.info.render.frame && this.copiedFrom === source) return
    this.copiedIn = renderer.info.render.frame
    this.copiedFrom = source
    const gl = renderer.getContext() as WebGL2RenderingContext
    const width = source?.width ?? gl.drawingBufferWidth
    const height = source?.height ?? gl.drawingBufferHeight
    let copy = this.copies.get(source)
    if (copy?.target.width !== width || copy.target.height !== height)
      copy = this.replace(renderer, source, width, height)
    else if (copy.works) blit(renderer, copy, 'depth')
    copy.usedAt = this.engine.stats.frames
    const { flDepth, flDepthToView, flDepthTexel } = this.uniforms
    const m = camera.projectionMatrixInverse.elements
    flDepth.value = copy.target.depthTexture
    flDepthTexel.value.set(1 / width, 1 / height)
    if (copy.works) flDepthToView.value.set(m[10], m[14], m[11], m[15])
    else flDepthToView.value.set(0, -NOWHERE, 0, 1)
  }

  /** Makes the scene count as endlessly far, until the next capture. */
  clear(): void {
    this.uniforms.flDepth.value = null
    this.uniforms.flDepthToView.value.set(0, -NOWHERE, 0, 1)
    this.copiedIn = -1
  }

  dispose(): void {
    for (const { allocation } of this.copies.values()) allocation.free()
    this.copies.clear()
    this.clear()
  }

  /** Chromium's canvas has a stencil, asked for or not, and others' may have none. */
  private replace(renderer: WebGLRenderer, source: WebGLRenderTarget | null, width: number, height: number): Copy {
    let copy = this.create(renderer, source, width, height, source?.stencilBuffer ?? true)
    if (source?.depthBuffer === false) return copy
    blit(renderer, copy, 'depth')
    if (!copy.works && !source) blit(renderer, (copy = this.create(renderer, source, width, height, false)), 'depth')
    if (!copy.works)
      this.engine.log.once(
        'warn',
        'This browser cannot copy depth, so particles have hard edges and nothing hides a lens flare or a haze.',
      )
    return copy
  }

  private create(
    renderer: WebGLRenderer,
    source: WebGLRenderTarget | null,
    width: number,
    height: number,
    stencilBuffer: boolean,
  ): Copy {
    const { frames } = this.engine.stats
    for (const [key, { allocation, usedAt }] of this.copies) {
      if (key !== source && (key === null || frames - usedAt < IDLE_FRAMES)) continue
      allocation.free()
      this.copies.delete(key)
    }
    const depthTexture = new DepthTexture(
      width,
      height,
      source?.depthTexture?.type ?? (stencilBuffer ? UnsignedInt248Type : UnsignedIntType),
    )
    depthTexture.format = stencilBuffer ? DepthStencilFormat : DepthFormat
    const target = new WebGLRenderTarget(width, height, { format: RedFormat, depthTexture, stencilBuffer })
    const bytes = width * height * (depthTexture.type === FloatType && stencilBuffer ? 9 : 5)
    const allocation = this.engine.heaps
      .open('engine')
      .allocate('texture', 'scene depth', bytes, () => target.dispose())
    const [face, mipmap] = [renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()]
    renderer.initRenderTarget(target)
    renderer.setRenderTarget(source, face, mipmap)
    const copy: Copy = { target, allocation, usedAt: frames }
    this.copies.set(source, copy)
    return copy
  }
}
