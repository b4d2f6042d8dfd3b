import { finish, inRanges, type Steps } from './steps.js'

/** Of an encoding older than Unicode. Those decode many times more slowly. */
const BYTES_A_STEP = 50_000

/** The text of a file as people save it: UTF-16 or UTF-8 by its mark, else UTF-8 if it is that, else `fallback`. */
export function* decodeInSteps(bytes: Uint8Array, fallback = 'windows-1252'): Steps<string> {
  const mark = (bytes[0] << 8) | bytes[1]
  if (mark === 0xfffe || mark === 0xfeff)
    return new TextDecoder(mark === 0xfffe ? 'utf-16le' : 'utf-16be').decode(bytes)
  try {
    return new TextDecoder('utf-8', { fatal: mark !== 0xefbb }).decode(bytes)
  } catch {
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1, and loses euros and curly quotes.
    const decoder = new TextDecoder(fallback)
    let text = ''
    yield* inRanges(bytes.length, BYTES_A_STEP, (from, to) => {
      text += decoder.decode(bytes.subarray(from, to), { stream: true })
    })
    return text + decoder.decode()
  }
}

export const decodeText = (bytes: Uint8Array, fallback?: string): string => finish(decodeInSteps(bytes, fallback))
