import { decodeText } from '../decode-text.js'
import { GaveUp, Problems, type Problem } from '../lua/problems.js'
import { printable } from '../printable.js'

/** Of a level, a world or scene settings. */
export const MOST_BYTES = 64 * 2 ** 20

/** Lines and columns stay as they were. */
export const withLf = (text: string): string => text.replace(/\r\n?/g, '\n')

export const settingsText = (bytes: Uint8Array): string => withLf(decodeText(bytes))

/** Runs a reader over a file's text. There is no value where it gave up, or where the file is too big to start on. */
export function attempt<T, Source extends Uint8Array | string>(
  source: Source,
  file: string,
  decode: (source: Source) => string,
  read: (problems: Problems) => T,
): { value: T | undefined; problems: Problem[] } {
  const tooBig = source.length > MOST_BYTES
  const problems = new Problems(file, tooBig ? '' : decode(source))
  let value: T | undefined
  try {
    if (tooBig) problems.giveUp(0, `the file is over ${MOST_BYTES / 2 ** 20} MiB. Split it into a world of levels.`)
    value = read(problems)
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error
  }
  return { value, problems: problems.list().map(({ level, message }) => ({ level, message: printable(message) })) }
}
