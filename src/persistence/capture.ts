import { DormantParts } from '../contracts/dormant-parts.js'
import { pack } from '../formats/json-data.js'
import { is, ShapeError } from '../formats/shape.js'
import type { Engine } from '../kernel/engine.js'
import { isPlainData } from '../kernel/plain-data.js'
import type { Save } from '../kernel/save.js'
import { SavedState } from '../contracts/saved.js'
import { Census } from '../scene/census.js'
import { captureScope, scopeShape } from '../scene/saved-scope.js'
import { saveOrder } from './saved-order.js'

export const SAVE_VERSION = 1

/** The game as it is between two ticks. It shares its `useSaved` values with the game. */
export function capture(engine: Engine): Save {
  const census = new Census(engine)
  const parts = [...engine.system(SavedState).parts].map((part) => [part.key, part.save(census)] as const)
  return {
    version: SAVE_VERSION,
    gameVersion: engine.saveOptions.saveVersion ?? 1,
    seed: engine.seed,
    tickRate: engine.tickRate,
    tick: engine.tick,
    ...captureScope(engine, '', census),
    systems: {
      order: saveOrder(engine, census),
      journal: engine.journal.waiting.filter(({ payload }) => payload === undefined || isPlainData(payload)),
      ...Object.fromEntries([...engine.system(DormantParts).states, ...parts]),
    },
  }
}

/** Checks what the game's systems so far keep in a save. */
export function checkSystems(engine: Engine, save: Save): void {
  scopeShape(engine)(save, '')
  for (const { key, shape } of engine.system(SavedState).parts) is.optional(shape)(save.systems[key], `systems.${key}`)
}

/** The game as JSON data of its own. Call it between ticks. */
export function captureSave(engine: Engine): Save {
  try {
    const save = capture(engine)
    // One that no load would accept must not take the place of a good one.
    checkSystems(engine, save)
    return pack(save)
  } catch (error) {
    throw error instanceof ShapeError ? new Error(`The game cannot be saved: ${error.message}`) : error
  }
}
