import type { Engine } from '../kernel/engine.js'
import { captureSave } from './capture.js'
import { SaveCode } from './save-code.js'

/** The engine, able to save at once: whatever imports this ships the code for it. */
export function withSaves(engine: Engine): Engine {
  const download = engine.system(SaveCode)
  if (!download.code) download.supply({ captureSave })
  return engine
}
