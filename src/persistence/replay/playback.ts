import { describe, toError } from '../../formats/describe.js'
import type { Engine } from '../../kernel/engine.js'
import { playJournal } from '../../kernel/journal-player.js'
import type { Divergence, Recording, Replay } from '../../kernel/recording.js'
import { Residue } from '../../kernel/residue.js'
import { listNodes } from '../../scene/census.js'
import { findCulprit, matches } from './checks.js'
import { readRecording } from './format.js'
import { Movers, type Moves } from './movers.js'
import { PointerEvents } from './pointer-events.js'

/** How long a seek runs ticks before it lets the page answer, in milliseconds. */
const SLICE = 100

/** Plays a recording. It goes back by starting again, which is exact whatever a save leaves out of a later state. */
export class Playback implements Replay {
  readonly start: number
  readonly end: number
  divergence: Divergence | undefined
  /** Set while input is coming from this playback. */
  private detach: (() => void) | undefined
  private target: number | undefined
  private seeking: Promise<void> | undefined

  private constructor(
    private readonly engine: Engine,
    private readonly recording: Recording,
  ) {
    this.start = recording.start.tick
    this.end = recording.end
  }

  static async begin(engine: Engine, given: unknown): Promise<Playback> {
    const resume = engine.holdPause()
    try {
      const playback = new Playback(engine, readRecording(given))
      await playback.rewind()
      return playback
    } catch (cause) {
      throw new Error(`The recording was refused: ${toError(cause).message}`, { cause })
    } finally {
      resume()
    }
  }

  get playing(): boolean {
    return this.detach !== undefined
  }

  async seek(tick: number): Promise<void> {
    if (!Number.isInteger(tick)) throw new RangeError(`seek(${describe(tick)}) needs a whole number of ticks.`)
    this.target = Math.min(Math.max(tick, this.start), this.end)
    await (this.seeking ??= this.travel())
  }

  stop(): void {
    this.target = undefined
    if (this.playing) this.engine.journal.player?.stop()
  }

  private async rewind(): Promise<void> {
    const { engine, recording } = this
    const { journal, loop } = engine
    await engine.load(recording.start)
    engine.system(PointerEvents)
    loop.commit(() => engine.system(Residue).write(recording.held))
    // What the old state asked for as it was undone must not be taken for part of the recording.
    await engine.loaded()
    journal.player?.stop()
    const movers = new Movers(engine)
    const listeners = [
      loop.afterTick.add(() => this.check(engine.tick - 1, movers.take())),
      journal.released.add(() => this.detach?.()),
    ]
    this.detach = () => {
      this.detach = undefined
      for (const remove of listeners) remove()
      movers.stop()
    }
    playJournal(engine, recording.journal, this.end)
    loop.catchUp()
  }

  private async travel(): Promise<void> {
    const { engine } = this
    let resume = engine.holdPause()
    try {
      // This also lets a tick that asked for the seek end.
      await engine.loaded()
      if (!this.playing && this.target !== undefined) await this.rewind()
      while (this.target !== undefined && this.target !== engine.tick && !engine.disposed) {
        if (this.target < engine.tick) await this.rewind()
        else if (this.playing) {
          // The ticks must see the game as they did when they were recorded, which was not paused.
          resume()
          this.runTo(this.target)
          resume = engine.holdPause()
          if (engine.renderer && engine.tick < this.target) await new Promise((resolve) => setTimeout(resolve))
          await engine.loaded()
        } else break
      }
      engine.step(0)
    } finally {
      this.seeking = undefined
      resume()
    }
  }

  private runTo(target: number): void {
    const { engine } = this
    const until = performance.now() + SLICE
    do engine.loop.force(1)
    while (
      engine.tick < target &&
      this.playing &&
      !engine.disposed &&
      !engine.loop.stalled &&
      performance.now() < until
    )
  }

  private check(tick: number, moves: Moves): void {
    const { checks } = this.recording
    const index = tick - this.start
    if (tick >= (this.divergence?.tick ?? this.end) || matches(checks, index, moves)) return
    const actor = findCulprit(checks, index, moves, listNodes(this.engine).keys())
    this.divergence = { tick, actor }
    const where = actor === undefined ? '' : `, in the actor ${describe(actor)}`
    this.engine.log.warn(`The replay differs from its recording from tick ${tick} on${where}.`)
  }
}
