import { BGR, BGR555, BGRA, createRaster, indexed, masked, need, readWord, type Raster, type Unpack } from './raster.js'

const HEADER = 18
const [MAPPED, COLOR, GREY, RUN_LENGTH] = [1, 2, 3, 8]
const [RIGHT_FIRST, TOP_FIRST] = [0x10, 0x20]
const LONGEST_RUN = 128
const COLOR_BITS = [15, 16, 24, 32]

/** TGA has no signature, so this asks whether the header makes sense. */
export function isTga(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER || bytes[1] > 1) return false
  const [type, bits] = [bytes[2] & ~RUN_LENGTH, bytes[16]]
  if (type === COLOR) return COLOR_BITS.includes(bits)
  const fits = type === GREY || (type === MAPPED && bytes[1] === 1 && COLOR_BITS.includes(bytes[7]))
  return fits && (bits === 8 || bits === 16)
}

function colors(bits: number, alphaBits: number): Unpack {
  if (bits > 16) return masked(bits === 32 ? BGRA : BGR)
  return masked([...BGR555.slice(0, 3), bits === 16 && alphaBits === 1 ? 0x8000 : 0])
}

export function decodeTga(bytes: Uint8Array): Raster {
  const [first, count, width, height] = [3, 5, 12, 14].map((at) => readWord(bytes, at, 2))
  const [type, runs, size, flags] = [bytes[2] & ~RUN_LENGTH, bytes[2] & RUN_LENGTH, Math.ceil(bytes[16] / 8), bytes[17]]
  const entrySize = bytes[1] * Math.ceil(bytes[7] / 8)
  const table = HEADER + bytes[0]
  let unpack = masked([0xff, 0xff, 0xff, size === 2 ? 0xff00 : 0])
  if (type === COLOR) unpack = colors(bytes[16], flags & 15)
  if (type === MAPPED) unpack = indexed(bytes, table - first * entrySize, first + count, entrySize, colors(bytes[7], 0))

  let at = table + count * entrySize
  const pixels = width * height
  const raster = createRaster(width, height, bytes, at + (runs ? (pixels / LONGEST_RUN) * (1 + size) : pixels * size))
  for (let i = 0; i < pixels;) {
    const packet = runs ? bytes[at++] : 0
    const length = Math.min(runs ? (packet & 127) + 1 : pixels, pixels - i)
    const step = packet & 128 ? 0 : size
    need(bytes, at + size + step * (length - 1))
    for (const end = i + length; i < end; i++, at += step) {
      const x = flags & RIGHT_FIRST ? width - 1 - (i % width) : i % width
      const y = flags & TOP_FIRST ? Math.floor(i / width) : height - 1 - Math.floor(i / width)
      unpack(readWord(bytes, at, size), raster.data, (y * width + x) * 4)
    }
    if (step === 0) at += size
  }
  return raster
}
