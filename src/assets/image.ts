import { RepeatWrapping, Texture, type ColorSpace, type WebGLRenderer } from 'three'
import { pngHasAlpha } from '../formats/images/png-alpha.js'
import { checkSize } from '../formats/images/raster.js'
import type { Owned } from '../memory/shared.js'
import { textureBytes } from '../memory/sizes.js'
import type { LoadContext } from './asset.js'

/** Keeps floors sharp at a slant, for little cost on any GPU. */
const ANISOTROPY = 4

/** What a browser is given to decode, or else pixels that are decoded already. */
interface Picture {
  readonly width: number
  readonly height: number
  readonly hasAlpha: boolean
  readonly data?: Uint8Array<ArrayBuffer>
}

/** What an image keeps as `undecoded` where there is no decoder, for a tool that needs its pixels. */
export interface Undecoded {
  readonly bytes: Uint8Array
  readonly flip: boolean
}

export const isKtx2 = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(1, 7)) === 'KTX 20'

async function open(bytes: Uint8Array): Promise<Picture> {
  const [{ imageMeta }, { decodePixels }] = await Promise.all([
    import('image-meta'),
    import('../formats/images/pixels.js'),
  ])
  const pixels = decodePixels(bytes)
  if (pixels) return pixels
  try {
    const { width, height } = imageMeta(bytes)
    return { width, height, hasAlpha: pngHasAlpha(bytes) }
  } catch {
    throw new Error('it is not an image. Use PNG, JPEG, WebP, AVIF, GIF, KTX2, BMP, TGA or DDS')
  }
}

/**
 * Decodes an image, off the main thread where the browser knows its format. Where there is no decoder, as in Node, the
 * texture has only its size. `userData.hasAlpha` says whether it may have see-through pixels.
 */
export async function decodeImage(
  file: ArrayBuffer,
  flip: boolean,
  renderer: WebGLRenderer | null = null,
): Promise<Texture> {
  const bytes = new Uint8Array(file)
  if (isKtx2(bytes)) return (await import('./ktx2.js')).decodeKtx2(file, renderer, flip)
  const { width, height, hasAlpha, data } = await open(bytes)
  checkSize(width, height)
  const texture = new Texture<unknown>({ width, height })
  if (typeof createImageBitmap === 'function') {
    const source = data ? new ImageData(new Uint8ClampedArray(data.buffer), width, height) : new Blob([file])
    const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const
    texture.image = await createImageBitmap(source, { ...options, ...(flip && { imageOrientation: 'flipY' }) })
  } else {
    Object.defineProperty(texture.image, 'undecoded', { value: { bytes, flip } satisfies Undecoded })
  }
  // WebGL cannot flip a bitmap, so that was done in decoding it.
  texture.flipY = false
  texture.userData.hasAlpha = hasAlpha
  texture.needsUpdate = true
  return texture
}

/** Frees a texture on the GPU, and the decoded image behind it. */
export function freeImage(texture: Texture): void {
  texture.dispose()
  ;(texture.image as Partial<ImageBitmap> | null)?.close?.()
}

/** Makes a tiling texture of an image that a prop names. */
export async function loadTexture(
  file: ArrayBuffer,
  colorSpace: ColorSpace,
  { url, heap, renderer }: LoadContext,
): Promise<Owned<Texture>> {
  const texture = await decodeImage(file, true, renderer)
  texture.name = url
  texture.colorSpace = colorSpace
  texture.wrapS = texture.wrapT = RepeatWrapping
  texture.anisotropy = ANISOTROPY
  const allocation = heap.allocate('texture', url, textureBytes(texture), () => freeImage(texture))
  return { value: texture, free: () => allocation.free() }
}
