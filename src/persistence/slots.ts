import { describe, toError } from '../formats/describe.js'
import { explain, SlotError } from './slots-error.js'
import { DatabaseShelf, MemoryShelf, type Shelf } from './slots-shelf.js'

export interface SlotInfo {
  readonly name: string
  /** The game's own words for it, such as the place and the score. */
  readonly label: string
  /** When it was written, by the player's clock. */
  readonly date: Date
  /** The length of its JSON, in characters. */
  readonly size: number
}

/** A game's named saves. What goes wrong in storage is a `SlotError`. */
export interface SaveSlots {
  /** Replaces a slot, whole or not at all. `save` is any JSON data, and is read before this returns. */
  write(name: string, save: unknown, label?: string): Promise<SlotInfo>
  /** What was written, or undefined if the slot is empty. */
  read(name: string): Promise<unknown>
  /** Newest first. */
  list(): Promise<SlotInfo[]>
  /** Empties a slot, even a damaged one. */
  remove(name: string): Promise<void>
}

const SLOT_VERSION = 1

/** Every version keeps these members, so that any release can list any slot. */
interface Heading {
  version: number
  label: string
  time: number
  size: number
  checksum: number
}

/** FNV-1a. A changed digit would leave a save that is valid, and wrong. */
function checksumOf(text: string): number {
  let hash = 0x811c9dc5
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193)
  return hash >>> 0
}

/** A slot with a damaged heading is still listed, so that the player can remove it. */
function infoOf(name: string, heading: unknown): SlotInfo {
  const { label, time, size } = (heading ?? {}) as Partial<Heading>
  return {
    name,
    label: typeof label === 'string' ? label : '',
    date: new Date(typeof time === 'number' ? new Date(time).getTime() || 0 : 0),
    size: typeof size === 'number' ? size : 0,
  }
}

function checkName(name: string, of = 'A slot', example = 'quick'): void {
  if (typeof name === 'string' && name) return
  throw new TypeError(`${of} has the name ${describe(name)}. Give a word, such as "${example}".`)
}

function toText(save: unknown, failure: string): string {
  let text: string | undefined
  try {
    text = save instanceof Promise ? undefined : JSON.stringify(save)
  } catch (error) {
    throw new TypeError(`${failure}: it is not JSON data. ${toError(error).message}`, { cause: error })
  }
  if (text === undefined) throw new TypeError(`${failure}: it was given ${describe(save)}. Give engine.save().`)
  return text
}

const attempt = <T>(failure: string, work: Promise<T>): Promise<T> =>
  work.catch((error: unknown) => Promise.reject(explain(failure, error)))

/** A browser without IndexedDB must say so: slots in memory would be lost without a word. */
const isOutsideBrowsers = (): boolean => 'process' in globalThis && !('indexedDB' in globalThis)

/**
 * The slots of the game of that name, in IndexedDB. Games on one site need different names.
 * In Node they are kept in memory, for as long as the result is.
 */
export function createSaveSlots(game: string): SaveSlots {
  checkName(game, 'A game with save slots', 'my-game')
  const shelf: Shelf = isOutsideBrowsers() ? new MemoryShelf() : new DatabaseShelf(`footlight saves: ${game}`)
  return {
    async write(name, save, label = '') {
      checkName(name)
      const failure = `Could not write the slot ${describe(name)}`
      if (typeof label !== 'string') throw new TypeError(`${failure}: its label is ${describe(label)}. Give text.`)
      const text = toText(save, failure)
      const heading: Heading = {
        version: SLOT_VERSION,
        label,
        time: Date.now(),
        size: text.length,
        checksum: checksumOf(text),
      }
      await attempt(`${failure}, which is as it was`, shelf.put(name, { heading, text }))
      return infoOf(name, heading)
    },
    async read(name) {
      checkName(name)
      const failure = `Could not read the slot ${describe(name)}`
      const { heading, text } = await attempt(failure, shelf.get(name))
      if (heading === undefined && text === undefined) return undefined
      const { version, checksum } = (heading ?? {}) as Partial<Heading>
      if (typeof version === 'number' && version > SLOT_VERSION) {
        const fault = `it is version ${version}, and this Footlight reads up to version ${SLOT_VERSION}`
        throw new SlotError('newer', `${failure}: ${fault}. Reload the page for the latest release of the game.`)
      }
      if (typeof text === 'string' && checksumOf(text) === checksum) return JSON.parse(text)
      throw new SlotError('damaged', `${failure}: it is damaged. Remove it, or save over it.`)
    },
    async list() {
      const headings = await attempt('Could not list the slots', shelf.headings())
      return headings
        .map(([name, heading]) => infoOf(name, heading))
        .toSorted((a, b) => b.date.getTime() - a.date.getTime() || (a.name < b.name ? -1 : 1))
    },
    async remove(name) {
      checkName(name)
      await attempt(`Could not remove the slot ${describe(name)}`, shelf.delete(name))
    },
  }
}
