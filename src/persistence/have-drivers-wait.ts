import type { Engine } from '../kernel/engine.js'

/** A driver runs its ticks with no break, so a save or a load that a tick begins would end only after the last. */
export function haveDriversWait(engine: Engine, work: Promise<unknown>): void {
  const all: Promise<void> = Promise.allSettled([engine.saving, work]).then(() => {
    if (engine.saving === all) engine.saving = undefined
  })
  engine.saving = all
}
