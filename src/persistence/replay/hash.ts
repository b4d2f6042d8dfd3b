/** Stirs 32 bits into a hash. For a given hash, no two words give the same result. */
export function stir(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1)
  return mixed ^ (mixed >>> 15)
}

export function hashText(text: string): number {
  let hash = text.length
  for (let i = 0; i < text.length; i++) hash = stir(hash, text.charCodeAt(i))
  return hash
}

/** The low bits of a hash, as that many hexadecimal digits. */
export const toDigits = (hash: number, digits: number): string =>
  (hash >>> 0).toString(16).padStart(8, '0').slice(-digits)
