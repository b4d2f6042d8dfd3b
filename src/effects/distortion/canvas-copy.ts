import { RGBFormat, WebGLRenderTarget, type WebGLRenderer } from 'three'
import type { Allocation, Heap } from '../../memory/heap.js'
import { blit, type BlitCopy } from '../../render/blit.js'

/**
 * The canvas's colours in a texture. They are blitted: after a `copyTexSubImage2D` from an antialiased canvas that is
 * then drawn on again, Chromium shows some frames blank.
 */
export class CanvasCopy implements BlitCopy {
  readonly target: WebGLRenderTarget
  works: boolean | undefined
  private readonly allocation: Allocation

  constructor(renderer: WebGLRenderer, heap: Heap, width: number, height: number) {
    const target = (this.target = new WebGLRenderTarget(width, height, { depthBuffer: false }))
    if (renderer.getContextAttributes()?.alpha === false)
      Object.assign(target.texture, { format: RGBFormat, internalFormat: 'RGB8' })
    renderer.initRenderTarget(target)
    this.allocation = heap.allocate('texture', 'screen distortion', width * height * 4, () => target.dispose())
  }

  /** Call it while the canvas is the render target. */
  capture(renderer: WebGLRenderer): void {
    if (this.works !== false) blit(renderer, this, 'color')
    if (!this.works) renderer.copyFramebufferToTexture(this.target.texture)
  }

  free(): void {
    this.allocation.free()
  }
}
