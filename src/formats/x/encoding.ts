import { decodeInSteps } from '../decode-text.js'
import { finish, inRanges, type Steps } from '../steps.js'

const BYTES_A_STEP = 200_000

/**
 * Shift-JIS keeps kana and the common kanji behind bytes that Western text hardly uses.
 * A few bad pairs are allowed, because exporters cut long names in mid-character.
 */
function* looksJapanese(bytes: Uint8Array): Steps<boolean> {
  const isHalfWidthKana = (byte: number): boolean => byte >= 0xa6 && byte <= 0xdf
  let score = 0
  let resume = 0
  yield* inRanges(bytes.length, BYTES_A_STEP, (_, to) => {
    let i = resume
    for (; i < to; i++) {
      const byte = bytes[i]
      if (byte < 0x80) continue
      const next = bytes[i + 1]
      if (byte >= 0xa1 && byte <= 0xdf) {
        if (isHalfWidthKana(next) && isHalfWidthKana(bytes[i + 2])) score++
      } else if (next >= 0x40 && next <= 0xfc && next !== 0x7f) {
        if (byte < 0xa0) score++
        i++
      } else score--
    }
    resume = i
  })
  return score > 0
}

/** A .x file does not say its encoding: it is that of the machine that wrote it. */
function* decode(bytes: Uint8Array): Steps<string> {
  return yield* decodeInSteps(bytes, (yield* looksJapanese(bytes)) ? 'shift_jis' : 'windows-1252')
}

export const decodeNames = (bytes: Uint8Array): string => finish(decode(bytes))

function isAscii(bytes: Uint8Array, from: number, to: number): boolean {
  let bits = 0
  for (let i = from; i < to; i++) bits |= bytes[i]
  return bits < 0x80
}

/** The same text in UTF-8, where no byte of a character can pass for a brace or a backslash, as it can in Shift-JIS. */
export function* toUtf8(bytes: Uint8Array): Steps<Uint8Array> {
  for (let from = 0; from < bytes.length; from += BYTES_A_STEP) {
    if (from > 0) yield
    if (!isAscii(bytes, from, Math.min(from + BYTES_A_STEP, bytes.length)))
      return new TextEncoder().encode(yield* decode(bytes))
  }
  return bytes
}
