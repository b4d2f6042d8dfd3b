import {
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearSRGBColorSpace,
  RepeatWrapping,
  RGBAFormat,
  SRGBColorSpace,
  type Texture,
} from 'three'
import type { AssetType } from '../../assets/asset.js'
import { decodeImage, freeImage, isKtx2 } from '../../assets/image.js'
import { toError } from '../../formats/describe.js'
import { textureBytes } from '../../memory/sizes.js'

/** The columns and rows of a thumbnail. */
export const THUMBNAIL = 128
/** The widest or tallest HDR image that is read, in pixels. */
const LARGEST_SIDE = 16_384
const HEADER_BYTES = 4096
const GAMMA = 2.2

/** A panorama or a cube's face, with its top row first. */
export interface SkyImage {
  readonly texture: Texture
  readonly width: number
  readonly height: number
  readonly hdr: boolean
  /** Linear RGB. Null where images cannot be decoded, as in Node. */
  readonly thumbnail: Float32Array | null
}

async function readHdr(file: ArrayBuffer, header: string): Promise<SkyImage> {
  const [, rows, columns] = /-Y\s+(\d+)\s+\+X\s+(\d+)/.exec(header) ?? []
  if (!(Math.min(+rows, +columns) > 0 && Math.max(+rows, +columns) <= LARGEST_SIDE)) {
    throw new Error(`its HDR header gives no size from 1 to ${LARGEST_SIDE} pixels. Export it again`)
  }
  const { HDRLoader } = await import('three/examples/jsm/loaders/HDRLoader.js')
  let data: Uint16Array
  try {
    data = new HDRLoader().parse(file).data as Uint16Array
  } catch (thrown) {
    throw new Error(`it is a damaged HDR image (${toError(thrown).message}). Export it again`, { cause: thrown })
  }
  const [width, height] = [+columns, +rows]
  const texture = new DataTexture(data, width, height, RGBAFormat, HalfFloatType)
  texture.colorSpace = LinearSRGBColorSpace
  const thumbnail = new Float32Array(THUMBNAIL * THUMBNAIL * 3)
  const [across, down] = [width / THUMBNAIL, height / THUMBNAIL]
  for (let i = 0; i < thumbnail.length; i++) {
    const [left, top] = [(Math.floor(i / 3) % THUMBNAIL) * across, Math.floor(i / 3 / THUMBNAIL) * down]
    let count = 0
    for (let y = Math.floor(top); y < top + down; y++) {
      for (let x = Math.floor(left); x < left + across; x++, count++) {
        thumbnail[i] += DataUtils.fromHalfFloat(data[(y * width + x) * 4 + (i % 3)])
      }
    }
    thumbnail[i] /= count
  }
  return { texture, width, height, hdr: true, thumbnail }
}

async function readPlain(file: ArrayBuffer): Promise<SkyImage> {
  const texture = await decodeImage(file, false)
  texture.colorSpace = SRGBColorSpace
  const image = texture.image as ImageBitmap
  let thumbnail: Float32Array | null = null
  if (typeof OffscreenCanvas === 'function' && 'close' in image) {
    const canvas = new OffscreenCanvas(THUMBNAIL, THUMBNAIL).getContext('2d', { willReadFrequently: true })!
    canvas.imageSmoothingQuality = 'medium'
    canvas.drawImage(image, 0, 0, THUMBNAIL, THUMBNAIL)
    const { data } = canvas.getImageData(0, 0, THUMBNAIL, THUMBNAIL)
    thumbnail = new Float32Array(THUMBNAIL * THUMBNAIL * 3).map((_, i) => (data[i + Math.floor(i / 3)] / 255) ** GAMMA)
  }
  return { texture, width: image.width, height: image.height, hdr: false, thumbnail }
}

/** An image of the sky, in a format that its first bytes tell. */
export const SKY_IMAGE: AssetType<SkyImage> = {
  noun: 'sky',
  key: 'sky',
  async load(context) {
    const { url, heap } = context
    const file = await context.read(url)
    const header = new TextDecoder('latin1').decode(file.slice(0, HEADER_BYTES))
    if (header.startsWith('v/1\u0001')) throw new Error('it is an OpenEXR image. Convert it to Radiance HDR')
    if (isKtx2(new Uint8Array(file))) throw new Error('it is a KTX2 image. Give a sky as JPEG, PNG or Radiance HDR')
    const image = await (header.startsWith('#?') ? readHdr(file, header) : readPlain(file))
    const { texture } = image
    texture.wrapS = RepeatWrapping
    texture.magFilter = LinearFilter
    texture.minFilter = LinearMipmapLinearFilter
    Object.assign(texture, { name: url, generateMipmaps: true, needsUpdate: true })
    const allocation = heap.allocate('texture', url, textureBytes(texture), () => freeImage(texture))
    return { value: image, free: () => allocation.free() }
  },
}
