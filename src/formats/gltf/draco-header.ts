const [TYPE_AT, METHOD_AT, FLAGS_AT, HEADER_BYTES] = [7, 8, 9, 11]
const HAS_METADATA = 0x80

/** The triangles and points that a Draco stream claims, where its version gives them up front. Undefined if it is not Draco. */
export function dracoCounts(bytes: Uint8Array): { triangles?: number; points?: number } | undefined {
  if (bytes.length < HEADER_BYTES + 4 || String.fromCharCode(...bytes.subarray(0, 5)) !== 'DRACO') return undefined
  let at = HEADER_BYTES
  const next = (): number => {
    let value = 0
    for (let scale = 1; at < bytes.length && scale < 2 ** 35; scale *= 128) {
      value += (bytes[at] & 127) * scale
      if (bytes[at++] < 128) break
    }
    return value
  }
  const skip = (length: number): void => void (at += length)
  const skipMetadata = (): void => {
    for (let left = 1, first = true; left > 0 && at < bytes.length; left--, first = false) {
      if (!first) skip(bytes[at++])
      for (let entries = next(); entries > 0 && at < bytes.length; entries--) {
        skip(bytes[at++])
        skip(next())
      }
      left += next()
    }
  }
  if (bytes[5] !== 2 || bytes[6] < 2) return {}
  if (bytes[FLAGS_AT + 1] & HAS_METADATA) {
    for (let attributes = next(); attributes > 0 && at < bytes.length; attributes--) {
      next()
      skipMetadata()
    }
    skipMetadata()
  }
  if (bytes[TYPE_AT] === 0)
    return { points: bytes.subarray(at, at + 4).reduceRight((sum, byte) => sum * 256 + byte, 0) }
  if (bytes[METHOD_AT] === 0) return { triangles: next(), points: next() }
  // Edgebreaker counts positions, which seams then split into more points.
  skip(1)
  next()
  return { triangles: next() }
}
