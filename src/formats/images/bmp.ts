import { BGR, BGR555, BGRA, createRaster, indexed, masked, need, readWord, type Raster, type Unpack } from './raster.js'

const FILE_HEADER = 14
const OS2_HEADER = 12
const [RGB, RLE8, RLE4, BITFIELDS, ALPHA_BITFIELDS] = [0, 1, 2, 3, 6]
/** Pixels that two bytes of run-length data can paint. */
const LONGEST_RUN = 255

export const isBmp = (bytes: Uint8Array): boolean => bytes[0] === 0x42 && bytes[1] === 0x4d

/** Bytes hold their pixels from the high bits down. */
const readBits = (bytes: Uint8Array, start: number, x: number, bits: number): number =>
  (bytes[start + ((x * bits) >> 3)] >> (8 - bits - ((x * bits) & 7))) & ((1 << bits) - 1)

function readRuns(bytes: Uint8Array, at: number, bits: number, { width, height, data }: Raster, unpack: Unpack): void {
  let [x, y] = [0, height - 1]
  const paint = (index: number): void => {
    if (x < width) unpack(index, data, (y * width + x) * 4)
    x++
  }
  for (let i = 0; i < data.length; i += 4) unpack(0, data, i)
  while (y >= 0) {
    need(bytes, (at += 2))
    const [count, code] = [bytes[at - 2], bytes[at - 1]]
    if (count > 0) for (let i = 0; i < count; i++) paint(readBits(bytes, at - 1, i % (8 / bits), bits))
    else if (code === 0) [x, y] = [0, y - 1]
    else if (code === 1) return
    else if (code === 2) [x, y] = [x + bytes[at++], y - bytes[at++]]
    else {
      for (let i = 0; i < code; i++) paint(readBits(bytes, at, i, bits))
      at += 2 * Math.ceil((code * bits) / 16)
    }
  }
}

export function decodeBmp(bytes: Uint8Array): Raster {
  need(bytes, FILE_HEADER + OS2_HEADER)
  const word = (at: number, size = 4): number => readWord(bytes, at, size)
  const [start, header] = [word(10), word(14)]
  const old = header === OS2_HEADER
  const [width, rows, bits] = old ? [word(18, 2), word(20, 2), word(24, 2)] : [word(18), word(22) | 0, word(28, 2)]
  const method = old ? RGB : word(30)
  const runs = method === (bits === 8 ? RLE8 : bits === 4 ? RLE4 : -1)
  const fields = method === BITFIELDS || method === ALPHA_BITFIELDS
  if (![1, 2, 4, 8, 16, 24, 32].includes(bits) || !(method === RGB || runs || fields)) {
    throw new Error(`it is a BMP of ${bits} bits with compression ${method}, which is not read. Save it as PNG`)
  }
  let unpack = masked(bits === 16 ? BGR555 : bits === 32 ? BGRA : BGR)
  if (bits <= 8)
    unpack = indexed(bytes, FILE_HEADER + header, (!old && word(46)) || 1 << bits, old ? 3 : 4, masked(BGR))
  else if (fields) unpack = masked([word(54), word(58), word(62), header >= 56 || method !== BITFIELDS ? word(66) : 0])

  const height = Math.abs(rows)
  const stride = Math.ceil((width * bits) / 32) * 4
  const least = runs ? (2 * width * height) / LONGEST_RUN : stride * (height - 1) + (width * bits) / 8
  const raster = createRaster(width, height, bytes, start + least)
  if (runs) readRuns(bytes, start, bits, raster, unpack)
  for (let y = 0; y < height && !runs; y++) {
    const row = start + stride * (rows < 0 ? y : height - 1 - y)
    for (let x = 0; x < width; x++) {
      const pixel = bits < 8 ? readBits(bytes, row, x, bits) : word(row + (x * bits) / 8, bits / 8)
      unpack(pixel, raster.data, (y * width + x) * 4)
    }
  }
  return raster
}
