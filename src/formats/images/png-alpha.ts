const SIGNATURE = 0x89504e47
const [GREY_ALPHA, COLOR_ALPHA] = [4, 6]
const [IDAT, TRNS] = [0x49444154, 0x74524e53]

/** Whether a file is a PNG with room for see-through pixels, from its header alone. */
export function pngHasAlpha(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  if (bytes.length < 26 || view.getUint32(0) !== SIGNATURE) return false
  if (bytes[25] === GREY_ALPHA || bytes[25] === COLOR_ALPHA) return true
  for (let at = 8; at + 8 <= bytes.length && view.getUint32(at + 4) !== IDAT; at += 12 + view.getUint32(at)) {
    if (view.getUint32(at + 4) === TRNS) return true
  }
  return false
}
