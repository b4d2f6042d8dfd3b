/** FNV-1a over the bytes of arrays: enough to tell whether a saved index still means the same thing. */
export function fingerprint(...arrays: ArrayBufferView[]): number {
  let hash = 0x811c9dc5
  for (const { buffer, byteOffset, byteLength } of arrays) {
    const bytes = new Uint8Array(buffer, byteOffset, byteLength)
    for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193)
  }
  return hash >>> 0
}
