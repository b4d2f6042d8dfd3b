import { CRASH_CLAIM } from '../contracts/crash-claim.js'
import { DormantParts } from '../contracts/dormant-parts.js'
import { toError } from '../formats/describe.js'
import { is } from '../formats/shape.js'
import type { Engine } from '../kernel/engine.js'
import type { Save } from '../kernel/save.js'
import { SavedState, type SavedPart } from '../contracts/saved.js'
import { SavedValues } from '../scene/saved-values.js'
import { Census } from '../scene/census.js'
import { prepareScope, restoreScope } from '../scene/saved-scope.js'
import { Stage } from '../scene/stage.js'
import { capture } from './capture.js'
import { jumpTo } from './jump-to.js'
import { checkSave, readSave, waitingMessages } from './read-save.js'
import { restoreOrder, savedOrder } from './saved-order.js'

const refusal = (cause: unknown): Error => new Error(`The save was refused: ${toError(cause).message}`, { cause })

/** Restores a save, or rejects and leaves the game as it was. */
export async function load(engine: Engine, given: unknown): Promise<void> {
  const registry = engine.system(SavedState)
  let save: Save
  try {
    save = readSave(engine, given)
  } catch (error) {
    throw refusal(error)
  }
  // What a system saved can be checked only once it exists, and it may be the save that brings it.
  const before = capture(engine)
  const crashes: { error: unknown; retry: () => void }[] = []
  const stopClaiming = engine.systems.provide(CRASH_CLAIM, (error, retry) => crashes.push({ error, retry }))
  const check = (): void => {
    checkSave(engine, save)
    if (crashes.length === 0) return
    const cause = crashes[0].error
    throw new Error(`its state made the scene throw: ${toError(cause).message}`, { cause })
  }
  registry.restoring = true
  try {
    await apply(engine, save, check)
  } catch (error) {
    stopClaiming()
    if (engine.disposed) throw refusal(error)
    engine.host.commit(() => {
      prepareScope(engine, '', before)
      for (const { retry } of crashes) retry()
    })
    await apply(engine, before, () => {})
    throw refusal(error)
  } finally {
    stopClaiming()
    registry.restoring = false
  }
}

async function apply(engine: Engine, save: Save, check: () => void): Promise<void> {
  const { parts } = engine.system(SavedState)
  const { journal } = engine
  jumpTo(engine, save.tick)
  engine.streams.seed = save.seed
  engine.host.commit(() => prepareScope(engine, '', save))
  const prepared = new Set<SavedPart>()
  do {
    check()
    for (const part of [...parts].toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0))) {
      if (!prepared.has(part)) await part.prepare?.(save.systems[part.key])
      prepared.add(part)
    }
    await engine.loaded()
    if (engine.disposed) throw new Error('the game ended while it was loading.')
  } while ([...parts].some((part) => !prepared.has(part)))
  check()
  // Effects of what has just mounted may have set state that already counted them.
  engine.host.commit(() => prepareScope(engine, '', save))
  engine.system(SavedValues).sweep(save.state)
  const census = new Census(engine)
  const order = is.optional(savedOrder)(save.systems.order, '')
  const steps = [...parts].map((part) => ({
    order: part.order,
    run: () => part.restore?.(save.systems[part.key], census, save),
  }))
  engine.host.commit(() => {
    journal.waiting.length = 0
    for (const { type, payload } of waitingMessages(save.systems.journal, '') ?? []) journal.post(type, payload)
    if (order) restoreOrder(engine, census, order, save.actors)
    restoreScope(engine, '', save, census, steps)
  })
  check()
  for (const key of DormantParts.keys) {
    const dormant = save.systems[key] !== undefined && ![...parts].some((part) => part.key === key)
    if (dormant) engine.system(DormantParts).states.set(key, save.systems[key])
  }
  engine.system(Stage).cameraMotion.snap()
}
