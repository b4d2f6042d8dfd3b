import type { History, PlayedSound } from '../src/audio/history.js'
import type { Engine } from '../src/kernel/engine.js'

/** This function's source is sent into pages as text, so it may use nothing from outside itself. */
export function playedSounds(engine: Engine): PlayedSound[] {
  return (engine.systems.findByName('sounds') as History | undefined)?.list() ?? []
}
