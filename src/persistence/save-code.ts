import { Download } from '../kernel/download.js'
import type { Engine } from '../kernel/engine.js'
import type * as Capture from './capture.js'

/** The code that takes a save. Each of a game's ways to its engine brings it first: the hooks, `onReady` and `renderGame`. */
export class SaveCode extends Download<Pick<typeof Capture, 'captureSave'>> {
  constructor(engine: Engine) {
    super(engine, 'saves', () => import('./capture.js'))
  }
}
