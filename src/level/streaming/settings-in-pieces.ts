import { GaveUp, Problems } from '../../formats/lua/problems.js'
import { MOST_ENTRIES, parseSettings, type SettingsLists } from '../../formats/scene-settings/parse-settings.js'
import { typedLists } from '../../formats/scene-settings/read-scene-settings.js'
import { settingsText } from '../../formats/scene-settings/text.js'
import { printable } from '../../formats/printable.js'
import type { LevelReading, ReadLevelOptions } from '../read-level.js'
import { readSettingsTree } from '../settings/read-tree.js'

/** No setting runs past the end of its line, so a text can be cut there. Undefined where any line has a problem. */
function* parseLines(text: string, size: number): Generator<void, SettingsLists | undefined> {
  const lists: SettingsLists = new Map()
  for (let from = 0, to = 0, count = 0; from < text.length; from = to) {
    yield
    to = text.indexOf('\n', from + size) + 1 || text.length
    const problems = new Problems('', text.slice(from, to))
    const piece = parseSettings(problems)
    if (problems.list().length > 0) return undefined
    for (const [key, entries] of piece) {
      const list = lists.get(key) ?? []
      const adds = /\+=\s*$/.test(problems.text.slice(entries[0].start, entries[0].at))
      if ((list.length > 0 && !adds) || (count += entries.length) > MOST_ENTRIES) return undefined
      for (const entry of entries) list.push({ text: entry.text, start: entry.start + from, at: entry.at + from })
      lists.set(key, list)
    }
  }
  return lists
}

/** Reads about `size` characters, or one actor, at a time. Undefined for a file that must be read whole to word its problems. */
export function* readSettingsInPieces(
  bytes: Uint8Array,
  options: ReadLevelOptions,
  size: number,
): Generator<void, LevelReading | undefined> {
  const found = new Problems(options.file, settingsText(bytes))
  try {
    const lists = yield* parseLines(found.text, size)
    if (!lists) return undefined
    const tree = yield* readSettingsTree(lists, found, options)
    const problems = found.list().map(({ level, message }) => ({ level, message: printable(message) }))
    return { tree, settings: typedLists(lists, found), problems }
  } catch (error) {
    if (error instanceof GaveUp) return undefined
    throw error
  }
}
