/** As in PNG, the first byte is not text and the line endings show whether something has converted them. */
export const MAGIC: readonly number[] = [0x89, 0x4e, 0x41, 0x56, 0x0d, 0x0a, 0x1a, 0x0a]
export const VERSION = 1

/** The offsets of the header's little-endian 32-bit numbers, and of what follows them. */
export const AT = { version: 8, checksum: 12, length: 16, nodes: 20, edges: 24, body: 28 } as const

/** A coordinate's first number says how it is kept. From `thousandths` on, it is the coordinate. */
export const FORM = { float64: 0, float32: 1, thousandths: 2 } as const

/** Whether a file starts as a .nav does, however little of it there is. */
export const isNav = (bytes: Uint8Array): boolean =>
  bytes.length > 0 && bytes.subarray(0, 4).every((byte, i) => byte === MAGIC[i])

/** The CRC-32, as zlib has it, of all that follows the checksum. */
export function checksumOf(bytes: Uint8Array): number {
  const table = new Int32Array(256).map((_, byte) => {
    let entry = byte
    for (let bit = 0; bit < 8; bit++) entry = (entry >>> 1) ^ (entry & 1 ? 0xedb88320 : 0)
    return entry
  })
  let sum = -1
  for (let i: number = AT.length; i < bytes.length; i++) sum = (sum >>> 8) ^ table[(sum ^ bytes[i]) & 0xff]
  return ~sum >>> 0
}

/** Interleaves the signs, so that a small number of either is short: 0, -1, 1, -2 become 0, 1, 2, 3. */
export const zigzag = (value: number): number => (value < 0 ? -2 * value - 1 : 2 * value)
export const unzigzag = (value: number): number => (value % 2 ? -(value + 1) / 2 : value / 2)
