import { RGBFormat, WebGLRenderTarget, type WebGLRenderer } from 'three'
import type { Allocation, Heap } from '../../memory/heap.js'

/**
 * The canvas's colours in a texture. They are blitted: after a `copyTexSubImage2D` from an antialiased canvas that is
 * then drawn on again, Chromium shows some frames blank.
 */
export class CanvasCopy {
  readonly target: WebGLRenderTarget
  private readonly allocation: Allocation
  /** Undefined until it has been tried. */
  private blits: boolean | undefined

  constructor(renderer: WebGLRenderer, heap: Heap, width: number, height: number) {
    const target = (this.target = new WebGLRenderTarget(width, height, { depthBuffer: false }))
    if (renderer.getContextAttributes()?.alpha === false)
      Object.assign(target.texture, { format: RGBFormat, internalFormat: 'RGB8' })
    this.allocation = heap.allocate('texture', 'screen distortion', width * height * 4, () => target.dispose())
  }

  /** Call it while the canvas is the render target. */
  capture(renderer: WebGLRenderer): void {
    if (this.blits !== false) this.blit(renderer)
    // A blit needs the very format of its source, which a browser need not give away.
    if (!this.blits) renderer.copyFramebufferToTexture(this.target.texture)
  }

  free(): void {
    this.allocation.free()
  }

  private blit(renderer: WebGLRenderer): void {
    const gl = renderer.getContext() as WebGL2RenderingContext
    const { target } = this
    const { width, height } = target
    if (this.blits === undefined) {
      renderer.initRenderTarget(target)
      // Asking for errors waits for the GPU, so it is done only the first time.
      gl.getError()
    }
    const { __webglFramebuffer: own } = renderer.properties.get(target) as { __webglFramebuffer: WebGLFramebuffer }
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, own)
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null)
    this.blits ??= gl.getError() === gl.NO_ERROR
  }
}
