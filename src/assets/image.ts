import { Texture, type WebGLRenderer } from 'three'

/** The widest or tallest image that is read, in pixels. No WebGL implementation takes more. */
const LARGEST_SIDE = 16_384

async function measure(data: ArrayBuffer): Promise<{ width: number; height: number; type?: string }> {
  const { imageMeta } = await import('image-meta')
  try {
    const { width, height, type } = imageMeta(new Uint8Array(data))
    return { width, height, type }
  } catch {
    throw new Error('it is not an image. Use PNG, JPEG, WebP, AVIF, GIF or BMP')
  }
}

/** Decodes an image off the main thread. Where there is no decoder, as in Node, the texture has only its size. */
export async function decodeImage(
  data: ArrayBuffer,
  flip: boolean,
  _renderer: WebGLRenderer | null = null,
): Promise<Texture> {
  const size = await measure(data)
  if (Math.max(size.width, size.height) > LARGEST_SIDE) {
    throw new Error(`it is ${size.width} by ${size.height} pixels. Scale it down to ${LARGEST_SIDE} or less`)
  }
  const texture = new Texture<unknown>(size)
  if (typeof createImageBitmap === 'function') {
    const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const
    texture.image = await createImageBitmap(new Blob([data]), {
      ...options,
      ...(flip && { imageOrientation: 'flipY' }),
    })
  }
  // WebGL cannot flip a bitmap, so that was done in decoding it.
  texture.flipY = false
  texture.needsUpdate = true
  return texture
}

/** Frees a texture on the GPU, and the decoded image behind it. */
export function freeImage(texture: Texture): void {
  texture.dispose()
  ;(texture.image as Partial<ImageBitmap> | null)?.close?.()
}
