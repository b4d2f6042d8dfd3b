import type { Engine } from '../src/kernel/engine.js'
import { SaveCode } from './save-code.js'
import { saverOf } from './saver-of.js'

/** The engine, able to save at once: whatever imports this ships the code for it. */
export function withSaves(engine: Engine): Engine {
  const download = engine.system(SaveCode)
  if (!download.code) download.supply({ saverOf })
  return engine
}
