import { BC1, BC2, BC3, BC4, BC5, type BlockFormat } from './blocks.js'
import { BGR, BGRA, createRaster, indexed, masked, need, readWord, type Raster, type Unpack } from './raster.js'

const HEADER = 128
const DX10_HEADER = 20
const [HAS_ALPHA, ONLY_ALPHA, FOUR_CC, PALETTE, LUMINANCE] = [0x1, 0x2, 0x4, 0x20, 0x20000]
const RGBA = [0xff, 0xff00, 0xff0000, 0xff000000]

/** One pixel to a word of this many bytes. */
interface WordFormat {
  readonly bytes: number
  readonly unpack: Unpack
}

const words = (bytes: number, masks: readonly number[]): WordFormat => ({ bytes, unpack: masked(masks) })

/** Each with its four-character codes and its DXGI numbers. */
const FORMATS: [BlockFormat | WordFormat, ...(string | number)[]][] = [
  [BC1, 'DXT1', 70, 71, 72],
  [BC2, 'DXT2', 'DXT3', 73, 74, 75],
  [BC3, 'DXT4', 'DXT5', 76, 77, 78],
  [BC4, 'ATI1', 'BC4U', 79, 80],
  [BC5, 'ATI2', 'BC5U', 82, 83],
  [words(4, RGBA), 27, 28, 29],
  [words(1, [0xff, 0xff, 0xff, 0]), 61],
  [words(2, [0xf800, 0x7e0, 0x1f, 0]), 85],
  [words(4, BGRA), 87, 90, 91],
  [words(4, BGR), 88, 92, 93],
]

const tagAt = (bytes: Uint8Array, at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4))

export const isDds = (bytes: Uint8Array): boolean => tagAt(bytes, 0) === 'DDS '

function readFormat(bytes: Uint8Array): { format: BlockFormat | WordFormat; start: number } {
  const [flags, code, bits, red, green, blue, alpha] = [80, 84, 88, 92, 96, 100, 104].map((at) =>
    readWord(bytes, at, 4),
  )
  const refuse = (what: string): never => {
    throw new Error(`it is a DDS in ${what}, which is not read. Save it as DXT1, DXT5 or PNG`)
  }
  if (flags & FOUR_CC) {
    const tag = tagAt(bytes, 84)
    const name = tag === 'DX10' ? readWord(bytes, HEADER, 4) : tag
    const format = FORMATS.find((row) => row.includes(name))?.[0]
    const what = tag === 'DX10' ? `DXGI format ${name}` : `format ${/^\w+$/.test(tag) ? tag : code}`
    return { format: format ?? refuse(what), start: HEADER + (tag === 'DX10' ? DX10_HEADER : 0) }
  }
  if (flags & PALETTE) {
    return { format: { bytes: 1, unpack: indexed(bytes, HEADER, 256, 4, masked(RGBA)) }, start: HEADER + 256 * 4 }
  }
  if (![8, 16, 24, 32].includes(bits)) refuse(`a format of ${bits} bits`)
  const color = flags & LUMINANCE ? [red, red, red] : [red, green, blue]
  return { format: words(bits / 8, [...color, flags & (HAS_ALPHA | ONLY_ALPHA) ? alpha : 0]), start: HEADER }
}

/** The first image of a DDS: its largest mipmap, and a cube's first face. */
export function decodeDds(bytes: Uint8Array): Raster {
  need(bytes, HEADER)
  const [width, height] = [readWord(bytes, 16, 4), readWord(bytes, 12, 4)]
  const { format, start } = readFormat(bytes)
  const side = 'read' in format ? 4 : 1
  const [across, down] = [Math.ceil(width / side), Math.ceil(height / side)]
  const raster = createRaster(width, height, bytes, start + across * down * format.bytes)
  const block = new Uint8Array(64)
  for (let i = 0, at = start; i < across * down; i++, at += format.bytes) {
    if ('unpack' in format) {
      format.unpack(readWord(bytes, at, format.bytes), raster.data, i * 4)
      continue
    }
    format.read(bytes, at, block)
    const [left, top] = [(i % across) * 4, Math.floor(i / across) * 4]
    const rowBytes = Math.min(4, width - left) * 4
    for (let y = 0; y < 4 && top + y < height; y++) {
      const to = ((top + y) * width + left) * 4
      for (let j = 0; j < rowBytes; j++) raster.data[to + j] = block[y * 16 + j]
    }
  }
  return raster
}
