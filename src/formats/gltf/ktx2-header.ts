export interface Ktx2Header {
  readonly width: number
  readonly height: number
  /** Mipmap levels in the file. 0 asks for them to be made. */
  readonly levels: number
  /** Whether it is ETC1S or UASTC, which are transcoded. Anything else is already in a GPU's format. */
  readonly basis: boolean
  readonly hasAlpha: boolean
}

const MAGIC = [0xab, 0x4b, 0x54, 0x58, 0x20, 0x32, 0x30, 0xbb, 0x0d, 0x0a, 0x1a, 0x0a]
const HEADER_BYTES = 80
const LEVEL_BYTES = 24
const LARGEST_SIDE = 16_384
/** Four 32-bit floats. */
const MOST_BYTES_A_PIXEL = 16
/** Where the channels begin in a format descriptor, and the length of each. */
const [SAMPLES_AT, SAMPLE_BYTES] = [28, 16]
const [UASTC_MODEL, UASTC_RGBA, ALPHA_CHANNEL] = [166, 3, 15]
const FIX = 'Copy or encode it again'

/** Reads what a KTX2 file says of itself, and refuses sizes that it cannot hold. */
export function readKtx2Header(data: ArrayBuffer): Ktx2Header {
  const bytes = new Uint8Array(data)
  if (MAGIC.some((byte, i) => bytes[i] !== byte)) throw new Error('it is not KTX2. Encode it with "ktx create"')
  const need = (end: number): void => {
    if (end > bytes.length) throw new Error(`it is cut short at byte ${bytes.length} of ${end}. ${FIX}`)
  }
  need(HEADER_BYTES)
  const view = new DataView(data)
  const word = (at: number): number => view.getUint32(at, true)
  const long = (at: number): number => word(at) + word(at + 4) * 2 ** 32
  const [width, height, levels] = [word(20), word(24), word(40)]
  if (Math.max(width, height) > LARGEST_SIDE) {
    throw new Error(`it is ${width} by ${height} pixels. Scale it down to ${LARGEST_SIDE} or less`)
  }
  if (width * height === 0 || word(28) > 0 || word(32) > 1 || word(36) !== 1) {
    throw new Error('it is not one flat image, but a row, cube, array or volume. Encode it as a 2D texture')
  }
  if (levels > Math.log2(Math.max(width, height)) + 1) {
    throw new Error(`at byte 40 it claims ${levels} mipmaps, too many for ${width} by ${height} pixels. ${FIX}`)
  }
  for (let level = 0, at = HEADER_BYTES; level < Math.max(1, levels); level++, at += LEVEL_BYTES) {
    need(at + LEVEL_BYTES)
    need(long(at) + long(at + 8))
    if (long(at + 16) > (width + 3) * (height + 3) * MOST_BYTES_A_PIXEL) {
      throw new Error(`at byte ${at + 16} it claims ${long(at + 16)} bytes for ${width} by ${height} pixels. ${FIX}`)
    }
  }
  const [descriptor, end] = [word(48), word(48) + word(52)]
  need(Math.max(end, word(56) + word(60), long(64) + long(72)))
  const alpha = bytes[descriptor + 12] === UASTC_MODEL ? UASTC_RGBA : ALPHA_CHANNEL
  let hasAlpha = false
  for (let at = descriptor + SAMPLES_AT; at < end; at += SAMPLE_BYTES) hasAlpha ||= (bytes[at + 3] & 15) === alpha
  return { width, height, levels, basis: word(12) === 0, hasAlpha }
}
