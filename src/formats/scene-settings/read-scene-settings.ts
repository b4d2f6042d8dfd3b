import { describe } from '../describe.js'
import type { Problems } from '../lua/problems.js'
import { printable } from '../printable.js'
import { readNumber, readNumbers } from './numbers.js'
import { keyOf, parseSettings, type SettingsLists } from './parse-settings.js'
import { attempt, settingsText } from './text.js'

/** The lists of a scene settings file, with their values as written. Keys ignore case, and an absent one has an empty list. */
export interface SceneSettings {
  /** In lower case, in the order of the file. */
  readonly keys: readonly string[]
  has(key: string): boolean
  strings(key: string): string[]
  /** Throws, naming each line, unless all are numbers. */
  numbers(key: string): number[]
  /** Throws, naming each line, unless all have `size` numbers. Default 3. */
  vectors(key: string, size?: number): number[][]
}

export function typedLists(lists: SettingsLists, problems: Problems): SceneSettings {
  function typed<T>(key: string, wanted: string, read: (text: string) => T | undefined): T[] {
    const faults: string[] = []
    const values = (lists.get(keyOf(key)) ?? []).map(({ text, at }) => {
      const value = read(text)
      if (value === undefined)
        faults.push(printable(`${problems.placeOf(at)} {${key}} is ${describe(text)}. Give ${wanted}.`))
      return value as T
    })
    if (faults.length > 0) throw new Error(faults.join('\n'))
    return values
  }
  return {
    keys: [...lists.keys()],
    has: (key) => lists.has(keyOf(key)),
    strings: (key) => typed(key, 'text', (text) => text),
    numbers: (key) => typed(key, 'a number', readNumber),
    vectors: (key, size = 3) =>
      typed(key, `${size} numbers`, (text) => {
        const numbers = readNumbers(text)
        return numbers?.length === size ? numbers : undefined
      }),
  }
}

export type FileContent = Uint8Array | ArrayBuffer | string

export const bytesOf = (content: FileContent): Uint8Array =>
  typeof content === 'string'
    ? new TextEncoder().encode(`\ufeff${content.replace(/^\ufeff/, '')}`)
    : ArrayBuffer.isView(content)
      ? content
      : new Uint8Array(content)

/** Reads `{key}=value |` lists. Throws one error that lists every bad line. `file` is the name that errors give. */
export function readSceneSettings(content: FileContent, file = 'scene settings'): SceneSettings {
  const { value, problems } = attempt(bytesOf(content), file, settingsText, (found) =>
    typedLists(parseSettings(found), found),
  )
  const errors = problems.filter(({ level }) => level === 'error')
  if (!value || errors.length > 0) throw new Error(errors.map(({ message }) => message).join('\n'))
  return value
}
