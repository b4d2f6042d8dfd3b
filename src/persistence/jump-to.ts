import { DormantParts } from '../contracts/dormant-parts.js'
import type { Engine } from '../kernel/engine.js'

/** Sets the clock for a load or a restart, which ends a recording or a playback. */
export function jumpTo(engine: Engine, tick: number): void {
  const { loop, journal } = engine
  loop.beforeJump.emit()
  engine.system(DormantParts).states.clear()
  journal.player?.stop()
  journal.player?.moveOn()
  loop.catchUp()

  const time = tick * loop.clock.step
  engine.rewound += loop.time - time
  loop.time = time
  loop.clock.tick = tick
  loop.clock.owed = 0
}
