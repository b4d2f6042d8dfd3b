import { decode as decodeJpeg } from 'jpeg-js'
import { PNG } from 'pngjs'
import { decodePixels } from '../../formats/images/pixels.js'

/** RGBA bytes, top row first. */
export interface Picture {
  readonly width: number
  readonly height: number
  readonly data: Uint8Array
}

type Pair = readonly (Picture | undefined)[]

const [RED, GREEN, BLUE, ALPHA] = [0, 1, 2, 3]

const SIGNATURES = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/webp', /^RIFF....WEBP/s],
  ['image/avif', /^....ftypavi[fs]/s],
  ['image/ktx2', /^\xabKTX 20/],
] as const

export type ImageType = (typeof SIGNATURES)[number][0]

/** The type of an image that glTF can hold as it is. */
export function imageType(file: Uint8Array): ImageType | undefined {
  const start = String.fromCharCode(...file.subarray(0, 12))
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0]
}

export function decodePicture(file: Uint8Array): Picture {
  const type = imageType(file)
  if (type === 'image/png') return PNG.sync.read(Buffer.from(file))
  if (type === 'image/jpeg') return decodeJpeg(file, { useTArray: true, maxMemoryUsageInMB: 2048 })
  const pixels = decodePixels(file)
  if (!pixels) throw new Error('its format cannot be converted. Save it as PNG')
  return pixels
}

export function encodePng({ width, height, data }: Picture): Uint8Array {
  const png = Object.assign(new PNG(), { width, height, data: Buffer.from(data) })
  let opaque = true
  for (let i = 3; opaque && i < data.length; i += 4) opaque = data[i] === 255
  // Without an alpha channel, whoever loads it knows at once that it is opaque.
  return PNG.sync.write(png, { colorType: opaque ? 2 : 6, deflateStrategy: 0, deflateLevel: 6 })
}

function paint(width: number, height: number, shade: (x: number, y: number) => number[]): Picture {
  const data = new Uint8Array(width * height * 4)
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) data.set(shade(x, y), (y * width + x) * 4)
  return { width, height, data }
}

/** Stretches two pictures over each other and makes one of their pixels. One that is missing is white. */
function combine(
  pictures: Pair,
  mix: (first: (channel: number) => number, second: (channel: number) => number) => number[],
): Picture {
  const width = Math.max(...pictures.map((each) => each?.width ?? 1))
  const height = Math.max(...pictures.map((each) => each?.height ?? 1))
  const pixel = (picture: Picture | undefined, x: number, y: number) => (channel: number) => {
    if (!picture) return 255
    const row = Math.floor(((y + 0.5) * picture.height) / height)
    const column = Math.floor(((x + 0.5) * picture.width) / width)
    return picture.data[(row * picture.width + column) * 4 + channel]
  }
  return paint(width, height, (x, y) => mix(pixel(pictures[0], x, y), pixel(pictures[1], x, y)))
}

/** Colours, and an alpha map, of which three reads the green. */
export const withAlpha = (pictures: Pair): Picture =>
  combine(pictures, (map, alpha) => [map(RED), map(GREEN), map(BLUE), Math.round((map(ALPHA) * alpha(GREEN)) / 255)])

export const packMetalRoughness = (pictures: Pair): Picture =>
  combine(pictures, (roughness, metalness) => [255, roughness(GREEN), metalness(BLUE), 255])

export const withGreenFlipped = ([picture]: Pair): Picture =>
  combine([picture, undefined], (normal) => [normal(RED), 255 - normal(GREEN), normal(BLUE), 255])

/** A normal map with the slopes that three gives a bump map, when seen at a texel to the pixel. */
export function normalsOfBumps({ width, height, data }: Picture, scale: number): Picture {
  const level = (x: number, y: number): number =>
    data[(((y + height) % height) * width + ((x + width) % width)) * 4] / 255
  return paint(width, height, (x, y) => {
    const right = ((level(x - 1, y) - level(x + 1, y)) * scale) / 2
    const up = ((level(x, y + 1) - level(x, y - 1)) * scale) / 2
    const length = Math.hypot(right, up, 1)
    return [right, up, 1, length].map((part) => Math.round((part / length + 1) * 127.5))
  })
}
