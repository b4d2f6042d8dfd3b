import { describe } from '../../formats/describe.js'
import { is, isRecord, ShapeError } from '../../formats/shape.js'
import { copyAsJson, isPlainData } from '../../kernel/plain-data.js'
import type { Recording } from '../../kernel/recording.js'
import { CHECK_PATTERN } from './checks.js'
import { hashText, toDigits } from './hash.js'

const RECORDING_VERSION = 1
/** An hour at 60 ticks a second. */
export const MOST_TICKS = 216_000
/** Room for the deepest save. */
const DEEPEST = 128

const shape = is.object({
  start: is.object({ tick: is.count }),
  end: is.count,
  held: is.record(is.anything),
  journal: is.list(is.object({ tick: is.count, type: is.string, between: is.optional(is.oneOf('message', 'load')) })),
  checks: is.object({
    actors: is.list(is.string),
    ticks: is.list(is.where('the check of a tick', (text) => typeof text === 'string' && CHECK_PATTERN.test(text))),
  }),
  checksum: is.string,
})

const action = is.object({ name: is.string, value: is.number })
const angles = is.object({ yaw: is.number, pitch: is.number })
const PAYLOADS = new Map<string, (payload: unknown, place: string) => unknown>([
  ['action', action],
  ['look', angles],
  ['orbit', angles],
])

/** Databases and formatters reorder members, and that is no damage. */
const sorted = (_key: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value

function checksumOf({ start, end, held, journal, checks }: Omit<Recording, 'version' | 'checksum'>): string {
  return toDigits(hashText(JSON.stringify([start, end, held, journal, checks], sorted)), 8)
}

export function writeRecording(parts: Omit<Recording, 'version' | 'checksum'>): Recording {
  return { version: RECORDING_VERSION, ...parts, checksum: checksumOf(parts) }
}

/** A checked copy of a recording. Its starting save is checked when it is loaded. */
export function readRecording(given: unknown): Recording {
  if (typeof given === 'string') throw new ShapeError('it is a string. Give it to JSON.parse first.')
  if (!isRecord(given)) throw new ShapeError(`it is ${describe(given)}. Give what recorder.stop() returned.`)
  if ('stop' in given) throw new ShapeError('it is the recorder. Give what recorder.stop() returned.')
  if ('gameVersion' in given) throw new ShapeError('it is a save. Give it to engine.load().')
  const wholeAboveZero = is.where<number>('a whole number above 0', (n) => Number.isInteger(n) && (n as number) > 0)
  const version = wholeAboveZero(given.version, 'version')
  if (version > RECORDING_VERSION)
    throw new ShapeError(`version is ${version}, and this Footlight plays up to ${RECORDING_VERSION}. Upgrade it.`)
  const recording = shape(given, '') as unknown as Recording
  checkTicks(recording)
  if (!isPlainData({ ...given }, DEEPEST))
    throw new ShapeError(`it is not JSON data, or is nested over ${DEEPEST} deep.`)
  if (recording.checksum !== checksumOf(recording))
    throw new ShapeError('it does not match its checksum, so it has been damaged or edited. Use the original.')
  return copyAsJson(recording) as Recording
}

function checkTicks({ start, end, journal, checks }: Recording): void {
  const length = end - start.tick
  if (length < 0 || length > MOST_TICKS)
    throw new ShapeError(`end is ${end}. It must be from ${start.tick} to ${start.tick + MOST_TICKS}.`)
  if (checks.ticks.length !== length)
    throw new ShapeError(`checks.ticks has ${checks.ticks.length} entries, and the recording has ${length} ticks.`)
  let earliest = start.tick
  journal.forEach(({ tick, type, payload, between }, index) => {
    const latest = between ? end : end - 1
    if (tick < earliest || tick > latest)
      throw new ShapeError(`journal[${index}].tick is ${tick}. It must be from ${earliest} to ${latest}.`)
    earliest = tick
    if (between !== 'load') PAYLOADS.get(type)?.(payload, `journal[${index}].payload`)
  })
}
