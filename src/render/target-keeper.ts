import type { WebGLRenderer, WebGLRenderTarget } from 'three'

/** Remembers where a renderer was drawing, for a pass that is drawn in the middle of another. */
export class TargetKeeper {
  private target: WebGLRenderTarget | null = null
  private face = 0
  private mipmap = 0
  private autoClear = true

  save(renderer: WebGLRenderer): void {
    this.target = renderer.getRenderTarget()
    this.face = renderer.getActiveCubeFace()
    this.mipmap = renderer.getActiveMipmapLevel()
    this.autoClear = renderer.autoClear
  }

  restore(renderer: WebGLRenderer): void {
    renderer.setRenderTarget(this.target, this.face, this.mipmap)
    renderer.autoClear = this.autoClear
    this.target = null
  }
}
