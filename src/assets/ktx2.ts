import { Texture, type WebGLRenderer } from 'three'
import { readKtx2Header } from '../formats/gltf/ktx2-header.js'

/**
 * Makes a texture of a KTX2 file, top row first, in the best compressed format that the GPU has.
 * Compressed rows cannot be reordered, so `flip` turns it over by its transform. With no renderer the texture has only its size.
 */
export async function decodeKtx2(data: ArrayBuffer, renderer: WebGLRenderer | null, flip = false): Promise<Texture> {
  const { width, height, levels, hasAlpha, basis } = readKtx2Header(data)
  let texture: Texture
  if (renderer) {
    const { transcode } = await import('./gltf/transcoder.js')
    // WebGL takes block formats only in whole blocks of four pixels.
    texture = await transcode(data, renderer, !basis || (width % 4 === 0 && height % 4 === 0))
  } else {
    texture = new Texture<unknown>({ width, height, type: 'ktx2' })
    texture.generateMipmaps = levels !== 1
  }
  texture.flipY = false
  if (flip) {
    texture.repeat.y = -1
    texture.offset.y = 1
  }
  texture.userData.hasAlpha = hasAlpha
  return texture
}
