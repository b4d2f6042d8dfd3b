import { Download } from '../src/kernel/download.js'
import type { Engine } from '../src/kernel/engine.js'
import type { Saver } from '../src/kernel/save.js'
import type * as Code from './saver-of.js'

/** The code that takes a save. Each of a game's ways to its engine brings it first: the hooks, `onReady` and `renderGame`. */
export class SaveCode extends Download<typeof Code> {
  constructor(engine: Engine) {
    super(engine, 'saves', () => import('./saver-of.js'))
  }

  /** Calls at once. Only a tool outside the game can find the code missing, and no tick runs until its call is made. */
  async withSaver<T>(call: (saver: Saver) => Promise<T>): Promise<T> {
    const release = this.engine.loading.hold(true)
    try {
      const { saverOf } = this.code ?? (await this.get())
      // A load waits until nothing is loading, so it is not awaited under this hold.
      return call(saverOf(this.engine))
    } finally {
      release()
    }
  }
}
