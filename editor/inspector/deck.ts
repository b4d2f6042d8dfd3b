import { decodeText } from '../../src/formats/decode-text.js'
import { toError } from '../../src/formats/describe.js'
import type { Recorder, Recording, Replay } from '../../src/kernel/recording.js'
import type { Controls } from './controls.js'

/** Records and plays back. It outlives the tab that shows it. */
export class Deck {
  /** The latest that was made or opened. */
  recording: Recording | undefined
  /** Set from the first play or seek until the game is handed back. */
  replay: Replay | undefined
  /** The tick at which the recording that is being made began. */
  since: number | undefined
  /** Where a seek that is under way is going. */
  target: number | undefined
  /** Whether a recording or a playback is being started. */
  busy = false
  problem: string | undefined
  private recorder: Recorder | undefined
  private disposed = false
  private readonly listeners: (() => void)[]

  constructor(private readonly controls: Controls) {
    const { engine } = controls
    this.listeners = [
      engine.loop.afterTick.add(() => void (engine.tick === this.replay?.end && controls.pause())),
      engine.loop.beforeJump.add(() => this.stop()),
    ]
  }

  record(): Promise<void> {
    return this.start(async () => {
      const { engine } = this.controls
      this.takeOver()
      this.recorder = await engine.record()
      this.since = engine.tick
    })
  }

  /** Ends the recording that is being made. */
  stop(): void {
    if (!this.recorder) return
    this.recording = this.recorder.stop()
    this.controls.act(() => (this.recorder = this.since = undefined))
  }

  /** Plays on from here, or from the start if there is nothing left. */
  async play(): Promise<void> {
    if (!this.recording) return
    if (!this.replay?.playing) await this.seek(this.recording.start.tick)
    if (this.replay) this.controls.resume()
  }

  /** Goes to a tick, and pauses there. */
  async seek(tick: number): Promise<void> {
    this.controls.act(() => (this.target = tick))
    // The seek that is starting the playback will go to this tick instead of its own.
    if (this.busy) return
    if (!this.replay) await this.start(() => this.load(this.recording))
    const { replay, target } = this
    if (replay && target !== undefined) {
      this.controls.pause()
      await replay.seek(target).catch((error: unknown) => (this.problem = toError(error).message))
    }
    if (this.target === target) this.controls.act(() => (this.target = undefined))
  }

  /** Reads a file, and waits at its first tick. A bad one changes nothing. */
  open(file: File): Promise<void> {
    return this.start(async () => {
      try {
        await this.load(JSON.parse(decodeText(new Uint8Array(await file.arrayBuffer()))))
      } catch (cause) {
        const reason = cause instanceof SyntaxError ? 'It is not JSON. Choose a recording.' : toError(cause).message
        throw new Error(`${file.name}: ${reason}`, { cause })
      }
    })
  }

  /** Hands the game, as it is, back to live input. */
  takeOver(): void {
    this.replay?.stop()
    this.replay = this.target = undefined
    this.controls.resume()
  }

  dispose(): void {
    this.disposed = true
    for (const remove of this.listeners) remove()
    this.recorder?.stop()
    this.replay?.stop()
    this.recorder = this.replay = undefined
  }

  private async load(recording: unknown): Promise<void> {
    const replay = await this.controls.engine.replay(recording)
    this.replay = replay
    this.recording = recording as Recording
    if (!this.disposed) this.controls.pause()
  }

  private async start(work: () => Promise<void>): Promise<void> {
    if (this.busy) return
    this.problem = undefined
    this.controls.act(() => (this.busy = true))
    try {
      await work()
    } catch (error) {
      this.problem = toError(error).message
    }
    if (this.disposed) this.dispose()
    this.controls.act(() => (this.busy = false))
  }
}
