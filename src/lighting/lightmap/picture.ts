import { ClampToEdgeWrapping, Color, LinearSRGBColorSpace, SRGBColorSpace, type Texture } from 'three'
import type { Picture } from './job.js'

/** The side of a map as rays see it, in pixels. */
const SIZE = 64

interface Pixels {
  readonly width: number
  readonly height: number
  readonly data?: unknown
}

function pixelsOf(image: Pixels | null): Pixels | null {
  if (!image || image.data || typeof OffscreenCanvas === 'undefined') return image
  try {
    const context = new OffscreenCanvas(SIZE, SIZE).getContext('2d')!
    context.imageSmoothingQuality = 'high'
    context.drawImage(image as ImageBitmap, 0, 0, SIZE, SIZE)
    return context.getImageData(0, 0, SIZE, SIZE)
  } catch {
    // It is compressed, on the GPU alone, or from another origin.
    return null
  }
}

/** Gives null for a texture whose pixels cannot be read. */
export function readPicture(texture: Texture): Picture | null {
  const image = pixelsOf(texture.image as Pixels | null)
  const data = image?.data
  const bytes = data instanceof Uint8Array || data instanceof Uint8ClampedArray
  if (!image || !(bytes || data instanceof Float32Array) || data.length !== image.width * image.height * 4) return null
  const { width, height } = image
  const space = texture.colorSpace === SRGBColorSpace ? SRGBColorSpace : LinearSRGBColorSpace
  const linear = Array.from({ length: 256 }, (_, byte) => new Color().setRGB(byte / 255, 0, 0, space).r)
  const span = (cell: number, side: number): [number, number] => {
    const first = Math.floor((cell * side) / SIZE)
    return [first, Math.max(first + 1, Math.floor(((cell + 1) * side) / SIZE))]
  }
  const pixels = new Float32Array(SIZE * SIZE * 4)
  for (let i = 0; i < SIZE * SIZE; i++) {
    const row = Math.floor(i / SIZE)
    const [left, right] = span(i % SIZE, width)
    const [top, bottom] = span(texture.flipY ? SIZE - 1 - row : row, height)
    for (let y = top; y < bottom; y++) {
      for (let at = (y * width + left) * 4; at < (y * width + right) * 4; at++) {
        const value = !bytes ? data[at] : at % 4 === 3 ? data[at] / 255 : linear[data[at]]
        pixels[i * 4 + (at % 4)] += value / ((right - left) * (bottom - top))
      }
    }
  }
  return { size: SIZE, pixels, repeats: [texture.wrapS !== ClampToEdgeWrapping, texture.wrapT !== ClampToEdgeWrapping] }
}
