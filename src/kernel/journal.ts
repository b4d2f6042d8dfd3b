import type { MessageType, PayloadArguments } from './bus.js'
import type { Engine } from './engine.js'
import type { JournalPlayer } from './journal-player.js'
import type { JournalWriter } from './journal-writer.js'
import { Signal } from './signal.js'

/** A message from outside the simulation, and the tick that heard it. */
export interface JournalEntry {
  readonly tick: number
  readonly type: string
  readonly payload?: unknown
  /** Set when it came before that tick began: a `message` during a pause, or a `load`, whose payload names what loaded. */
  readonly between?: 'message' | 'load'
}

/** The one way in for all that comes from outside. It holds messages until a tick begins, so that a run can be repeated. */
export class Journal {
  /** @internal A playback has ended, and live input counts again. */
  readonly released = new Signal()
  /** @internal What the next tick will hear. Saves keep it. */
  readonly waiting: { type: string; payload: unknown }[] = []
  /** @internal Set by the first recording, and by the first playback. A game that has neither does not bundle them. */
  writer: JournalWriter | undefined
  /** @internal */
  player: JournalPlayer | undefined

  /** @internal */
  constructor(private readonly engine: Engine) {}

  /** Whether input is coming from a playback. */
  get playing(): boolean {
    return this.player?.playing ?? false
  }

  /** Sends a message over the bus when the next tick begins, or on the next frame while the game is paused. */
  post<Type extends MessageType>(type: Type, ...payload: PayloadArguments<Type>): void
  post(type: string, payload?: unknown): void {
    if (!this.playing) this.waiting.push({ type, payload })
  }

  /** @internal Sends a message at once, between two ticks. Call it outside ticks, frames and React's commits. */
  interject(type: string, payload: unknown): void {
    if (!this.playing) this.sendBetween({ type, payload })
  }

  /** @internal Delivers what a tick begins with. */
  deliver(): void {
    const { waiting } = this
    const { tick } = this.engine
    this.player?.feed(waiting)
    if (waiting.length === 0) return
    // What a listener posts waits for the tick after this one.
    for (const { type, payload } of waiting.splice(0)) this.send({ tick, type, payload })
  }

  /** @internal Delivers live messages during a pause. Each has a commit of its own, as it will have in a playback. */
  deliverPaused(): void {
    if (this.waiting.length === 0) return
    for (const message of this.waiting.splice(0)) this.sendBetween(message)
  }

  /** @internal */
  sendBetween({ type, payload }: { type: string; payload: unknown }): void {
    const { tick, loop } = this.engine
    loop.commit(() => this.send({ tick, type, payload, between: 'message' }))
  }

  private send(entry: JournalEntry): void {
    this.writer?.keep(entry)
    this.engine.bus.send(entry.type, entry.payload)
  }
}
