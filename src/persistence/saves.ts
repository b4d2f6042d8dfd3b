import type { Engine } from '../kernel/engine.js'
import type { Save, Saver } from '../kernel/save.js'
import { SaveCode } from './save-code.js'

/** Takes saves, loads and restarts one at a time, in the order of the calls. */
export class Saves implements Saver {
  private waiting = 0
  private last: Promise<unknown> = Promise.resolve()

  constructor(private readonly engine: Engine) {}

  async save(): Promise<Save> {
    const { engine } = this
    if (this.waiting > 0 || !engine.ready) return this.queue(() => this.capture())
    // In a tick, the save is of the end of that very tick, however many more the frame runs.
    if (engine.loop.busy) {
      return new Promise((resolve) => engine.loop.defer(() => resolve(this.save())))
    }
    return this.capture()
  }

  load(save: unknown): Promise<void> {
    return this.queue(async () => (await import('./rewind-chunk.js')).load(this.engine, save))
  }

  restart(): Promise<void> {
    return this.queue(async () => (await import('./rewind-chunk.js')).restart(this.engine))
  }

  /** Takes the save at once. Only a tool outside the game can find the code missing, and no tick runs until it has its save. */
  private async capture(): Promise<Save> {
    const { engine } = this
    const download = engine.system(SaveCode)
    const release = engine.loading.hold(true)
    try {
      const { captureSave } = download.code ?? (await download.get())
      if (engine.disposed) throw new Error('The game cannot be saved: it has ended.')
      return captureSave(engine)
    } finally {
      release()
    }
  }

  private queue<T>(work: () => T | Promise<T>): Promise<T> {
    const { engine } = this
    const resume = engine.holdPause()
    const run = async (): Promise<T> => {
      try {
        await engine.loaded()
        if (engine.disposed) throw new Error('The game has ended, so it cannot be saved, loaded or restarted.')
        return await work()
      } finally {
        if (--this.waiting === 0) engine.saving = undefined
        resume()
      }
    }
    this.waiting++
    const result = this.last.then(run)
    engine.saving = this.last = result.catch(() => {})
    return result
  }
}
