import type { Bus, MessageType, PayloadArguments } from './bus.js'

/** A message from outside the simulation, and the tick that heard it. */
export interface JournalEntry {
  readonly tick: number
  readonly type: string
  readonly payload: unknown
}

/** The one way in for all that comes from outside. It holds messages until a tick begins, so that a run can be repeated. */
export class Journal {
  private readonly waiting: { type: string; payload: unknown }[] = []
  private readonly recordings = new Set<JournalEntry[]>()
  /** What is left of a playback, last entry first. */
  private script: JournalEntry[] = []

  constructor(private readonly bus: Bus) {}

  /** Whether input is coming from `play`. */
  get playing(): boolean {
    return this.script.length > 0
  }

  /** Sends a message over the bus when the next tick begins, or on the next frame while the game is paused. */
  post<Type extends MessageType>(type: Type, ...payload: PayloadArguments<Type>): void
  post(type: string, payload?: unknown): void {
    if (!this.playing) this.waiting.push({ type, payload })
  }

  /** Starts keeping each entry as it is delivered. `stop` returns them. */
  record(): { stop(): JournalEntry[] } {
    const entries: JournalEntry[] = []
    this.recordings.add(entries)
    return {
      stop: () => {
        this.recordings.delete(entries)
        return entries
      },
    }
  }

  /** Delivers recorded entries at their ticks. Live input is ignored until they have run out. */
  play(entries: readonly JournalEntry[]): void {
    this.waiting.length = 0
    this.script = entries.toReversed()
  }

  /** @internal */
  get pending(): boolean {
    return this.waiting.length > 0
  }

  /** @internal */
  deliver(tick: number): void {
    const { script, waiting } = this
    while (script.length > 0 && script[script.length - 1].tick <= tick) waiting.push(script.pop()!)
    if (waiting.length === 0) return
    // What a listener posts waits for the tick after this one.
    for (const { type, payload } of waiting.splice(0)) {
      for (const entries of this.recordings) entries.push({ tick, type, payload })
      this.bus.send(type, payload)
    }
  }
}
