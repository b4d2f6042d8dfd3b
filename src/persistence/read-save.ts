import { describe, toError } from '../formats/describe.js'
import { unpack } from '../formats/json-data.js'
import { is, isRecord, ShapeError } from '../formats/shape.js'
import type { Engine } from '../kernel/engine.js'
import type { Save } from '../kernel/save.js'
import { gatherMemories, spreadMemories } from './away-levels.js'
import { checkSystems, SAVE_VERSION } from './capture.js'
import { savedOrder } from './saved-order.js'

/** Systems keep ticks in 32 bits. At 60 a second it is over a year of play. */
const LAST_TICK = 2 ** 31 - 1

export const waitingMessages = is.optional(is.list(is.object({ type: is.string, payload: is.anything })))

const header = is.object({
  gameVersion: is.count,
  seed: is.where('a number or a string', (seed) => typeof seed === 'string' || Number.isFinite(seed)),
  tickRate: is.number,
  tick: is.where(`a whole number from 0 to ${LAST_TICK}`, (tick) => tick === ((tick as number) & LAST_TICK)),
  state: is.record(is.anything),
  actors: is.record(is.record(is.anything)),
  systems: is.object({ order: is.optional(savedOrder), journal: waitingMessages }),
})

/** Checks a save against every system that the game has so far. */
export function checkSave(engine: Engine, save: Save): void {
  header(save, '')
  checkSystems(engine, save)
}

/** A checked copy of a save, brought up to the game's version. */
export function readSave(engine: Engine, given: unknown): Save {
  if (typeof given === 'string') throw new ShapeError('it is a string. Give it to JSON.parse first.')
  if (given instanceof Promise) throw new ShapeError('it is a promise. Await engine.save().')
  if (!isRecord(given)) throw new ShapeError(`it is ${describe(given)}. Give what engine.save() resolved to.`)
  const version = is.where<number>('a whole number above 0', (n) => Number.isInteger(n) && (n as number) > 0)
  if (version(given.version, 'version') > SAVE_VERSION) {
    throw new ShapeError(
      `version is ${describe(given.version)}, and this Footlight reads up to ${SAVE_VERSION}. Upgrade it.`,
    )
  }
  const save = migrate(engine, header(unpack(given), '') as unknown as Save)
  checkSave(engine, save)
  if (save.tickRate === engine.tickRate) return save
  throw new ShapeError(
    `tickRate is ${save.tickRate}, and the game's is ${engine.tickRate}. Convert tick and tickRate in a migration.`,
  )
}

function migrate(engine: Engine, first: Save): Save {
  const { saveVersion = 1, migrations = {} } = engine.saveOptions
  if (first.gameVersion > saveVersion) {
    throw new ShapeError(
      `gameVersion is ${first.gameVersion}, and the game's saveVersion is ${saveVersion}. A newer game wrote it.`,
    )
  }
  if (first.gameVersion === saveVersion) return first
  let save = first
  spreadMemories(save)
  for (let version = first.gameVersion + 1; version <= saveVersion; version++) {
    if (!migrations[version]) {
      throw new ShapeError(`gameVersion is ${first.gameVersion}, and the game has no migrations[${version}]. Add one.`)
    }
    try {
      save = { ...(migrations[version](save) ?? save), gameVersion: version }
    } catch (error) {
      throw new ShapeError(`migrations[${version}] threw: ${toError(error).message}`, { cause: error })
    }
  }
  gatherMemories(save)
  return save
}
