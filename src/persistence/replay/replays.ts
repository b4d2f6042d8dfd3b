import type { Engine } from '../../kernel/engine.js'
import type { Recorder, Replay, Replayer } from '../../kernel/recording.js'

/** A game that never records does not download the code for it. No tick runs while that is fetched. */
export class Replays implements Replayer {
  constructor(private readonly engine: Engine) {}

  async record(): Promise<Recorder> {
    const { record } = await import('../rewind-chunk.js').finally(this.engine.holdPause())
    return record(this.engine)
  }

  async replay(recording: unknown): Promise<Replay> {
    const { Playback } = await import('../rewind-chunk.js').finally(this.engine.holdPause())
    return Playback.begin(this.engine, recording)
  }
}
