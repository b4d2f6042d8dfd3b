import type { Engine } from '../kernel/engine.js'
import type { Recorder, Replay } from '../kernel/recording.js'
import type { Save, Saver } from '../kernel/save.js'
import { captureSave } from './capture.js'
import { haveDriversWait } from './have-drivers-wait.js'

/** Takes saves, loads and restarts one at a time, in the order of the calls. */
export class Saves implements Saver {
  private waiting = 0
  private last: Promise<unknown> = Promise.resolve()

  constructor(private readonly engine: Engine) {}

  async save(): Promise<Save> {
    const { engine } = this
    if (this.waiting > 0 || !engine.ready) return this.queue(() => this.capture())
    if (!engine.loop.busy) return this.capture()
    // In a tick, the save is of the end of that very tick, however many more the frame runs.
    const saved = new Promise<Save>((resolve) => engine.loop.defer(() => resolve(this.save())))
    haveDriversWait(engine, saved)
    return await saved
  }

  load(save: unknown): Promise<void> {
    return this.queue(async () => (await import('./rewind-chunk.js')).load(this.engine, save))
  }

  restart(): Promise<void> {
    return this.queue(async () => (await import('./rewind-chunk.js')).restart(this.engine))
  }

  /** A game that never records does not download the code for it. No tick runs while that is fetched. */
  async record(): Promise<Recorder> {
    const { record } = await import('./rewind-chunk.js').finally(this.engine.holdPause())
    return record(this.engine)
  }

  async replay(recording: unknown): Promise<Replay> {
    const { Playback } = await import('./rewind-chunk.js').finally(this.engine.holdPause())
    return Playback.begin(this.engine, recording)
  }

  private capture(): Save {
    if (this.engine.disposed) throw new Error('The game cannot be saved: it has ended.')
    return captureSave(this.engine)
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
