import type { DataTexture, WebGLRenderer } from 'three'

/** What three keeps of a texture that it has uploaded. */
interface Uploaded {
  __webglTexture?: WebGLTexture
  __version?: number
}

/** Texels in a matrix. */
export const MATRIX_TEXELS = 4

/** Sends the first matrices of a texture to the GPU. three would send them all, and set every parameter of the texture again. */
export function uploadMatrices(renderer: WebGLRenderer | null, texture: DataTexture, count: number): void {
  const known = renderer?.properties.get(texture) as Uploaded | undefined
  if (!renderer || !known?.__webglTexture || known.__version !== texture.version) {
    texture.needsUpdate = true
    return
  }
  const { state } = renderer
  const gl = renderer.getContext()
  const { width, data } = texture.image
  // The last unit, so that no material loses a map between two of its draws.
  state.activeTexture(gl.TEXTURE0 + renderer.capabilities.maxTextures - 1)
  state.bindTexture(gl.TEXTURE_2D, known.__webglTexture)
  state.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false)
  state.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false)
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, Math.ceil((count * MATRIX_TEXELS) / width), gl.RGBA, gl.FLOAT, data)
}
