import type { WebGLRenderer, WebGLRenderTarget } from 'three'

/** A target that takes copies. A blit needs the very format of its source, which a browser need not give away. */
export interface BlitCopy {
  readonly target: WebGLRenderTarget
  /** Undefined until it has been tried. */
  works?: boolean
}

/** Copies the colours or the depth of what is being drawn on into a target of the same size, which must be on the GPU. */
export function blit(renderer: WebGLRenderer, copy: BlitCopy, what: 'color' | 'depth'): void {
  const gl = renderer.getContext() as WebGL2RenderingContext
  const { width, height } = copy.target
  const bound = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
  const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
  const { __webglFramebuffer: own } = renderer.properties.get(copy.target) as { __webglFramebuffer: WebGLFramebuffer }
  const mask = what === 'color' ? gl.COLOR_BUFFER_BIT : gl.DEPTH_BUFFER_BIT
  // Asking for errors waits for the GPU, so it is done only the first time.
  if (copy.works === undefined) gl.getError()
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound)
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, own)
  gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, gl.NEAREST)
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read)
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, bound)
  copy.works ??= gl.getError() === gl.NO_ERROR
}
