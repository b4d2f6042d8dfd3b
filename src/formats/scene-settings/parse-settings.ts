import { describe } from '../describe.js'
import type { Problems } from '../lua/problems.js'

/** One value, with the offsets of its key and of itself. */
export interface SettingsEntry {
  readonly text: string
  readonly start: number
  readonly at: number
}

/** By key, in lower case. */
export type SettingsLists = Map<string, SettingsEntry[]>

export const MOST_ENTRIES = 2_000_000

const HEAD = /\{([^{}|\n]*)\}[^\S\n]*(\+?=)[^\S\n]*/y
// The slashes of a URL start no comment.
const VALUE_END = /[|\n]|(?<!https?:)\/\/|\{[^{}|\n]*\}[^\S\n]*\+?=|$/g
const BLANK = /\s*/y

const ALIASES: Readonly<Record<string, string>> = { lightintensity: 'lightitensity' }

export function keyOf(written: string): string {
  const key = written.trim().toLowerCase()
  return Object.hasOwn(ALIASES, key) ? ALIASES[key] : key
}

/** The lists in the problems' text, whose lines must end in LF. A bad line is reported and passed over. */
export function parseSettings(problems: Problems): SettingsLists {
  const { text } = problems
  const [head, valueEnd, blank] = [HEAD, VALUE_END, BLANK].map((pattern) => new RegExp(pattern))
  const lists: SettingsLists = new Map()
  for (let at = 0, count = 0; ;) {
    blank.lastIndex = at
    blank.test(text)
    const start = (head.lastIndex = blank.lastIndex)
    if (start >= text.length) return lists
    const found = head.exec(text)
    const key = found && keyOf(found[1])
    if (!found || !key) {
      at = text.indexOf('\n', start)
      if (at < 0) at = text.length
      // DOS editors end a file with Ctrl-Z.
      if (!text.startsWith('//', start) && text[start] !== '\x1a') {
        problems.error(
          start,
          `${describe(text.slice(start, at))} is not a setting. Write {key}=value | or {key}+=value |, or start a comment with //.`,
        )
      }
      continue
    }
    if (++count > MOST_ENTRIES)
      problems.giveUp(
        start,
        `there are over ${MOST_ENTRIES.toLocaleString('en')} values. Split the file into a world of levels.`,
      )
    valueEnd.lastIndex = head.lastIndex
    const { 0: ending, index: end } = valueEnd.exec(text)!
    if (ending[0] === '{') problems.error(end, `{${key}} needs a "|" before the next key on its line.`)
    const entry = { text: text.slice(head.lastIndex, end).trim(), start, at: head.lastIndex }
    const list = lists.get(key)
    if (list && found[2] === '+=') list.push(entry)
    else {
      if (list)
        problems.warn(start, `{${key}}= starts its list again, which drops what it held. Write += to add to it.`)
      lists.set(key, [entry])
    }
    at = ending === '|' ? end + 1 : end
  }
}
