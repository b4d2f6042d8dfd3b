import type { Engine } from '../src/kernel/engine.js'
import type { Saver } from '../src/kernel/save.js'
import { Saves } from '../src/persistence/saves.js'
import { exposeTree } from './react-outline.js'

export function saverOf(engine: Engine): Saver {
  exposeTree(engine)
  return engine.system(Saves)
}
