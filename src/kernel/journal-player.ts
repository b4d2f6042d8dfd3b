import { FAILED, MISSED } from './arrivals.js'
import type { Engine } from './engine.js'
import type { JournalEntry } from './journal.js'
import { copyAsJson } from './plain-data.js'

type Message = { type: string; payload: unknown }

/** Gives the journal recorded entries at their ticks, and keeps back what loads sooner than it did then. */
export class JournalPlayer {
  /** What is left of a playback, last entry first. */
  private script: JournalEntry[] = []
  /** How many loads of each key are left in the script. */
  private readonly loads = new Map<unknown, number>()
  /** The tick at which the playback ends, while there is one. */
  private end: number | undefined
  /** Whether what a playback kept back has yet to be let in. */
  private overdue = false

  constructor(private readonly engine: Engine) {
    engine.journal.player = this
  }

  get playing(): boolean {
    return this.end !== undefined
  }

  play(entries: readonly JournalEntry[], until: number): void {
    this.engine.journal.waiting.length = 0
    this.script = entries.toReversed()
    this.loads.clear()
    for (const entry of entries) this.count(entry, 1)
    this.end = until
    this.overdue = false
    this.reconsider()
    this.finishIfOver()
  }

  stop(): void {
    if (!this.playing) return
    this.script = []
    this.loads.clear()
    this.end = undefined
    this.overdue = true
    this.engine.journal.released.emit()
  }

  /** Whether a playback has yet to come to a load of that key. */
  foretells(key: string): boolean {
    return (this.loads.get(key) ?? 0) > 0
  }

  /** Lets in what was still loading at the end of a playback. It waits for time to pass, so that the end can be looked at. */
  moveOn(): void {
    if (this.overdue) this.reconsider()
    this.overdue = false
  }

  /** Adds the messages that the coming tick heard. */
  feed(waiting: Message[]): void {
    const { script } = this
    const { tick } = this.engine
    while (script.length > 0 && script[script.length - 1].tick <= tick && !script[script.length - 1].between)
      waiting.push(this.take())
  }

  /** Plays one entry that came between the last tick and the next. Returns whether it did. */
  playNextBetween(): boolean {
    const { journal, loading, tick } = this.engine
    const entry = this.script.at(-1)
    if (!entry?.between || entry.tick > tick) return this.finishIfOver()
    if (entry.between === 'message') {
      // What hears it may be among the things that are loading.
      if (loading.pending) return false
      journal.sendBetween(this.take())
      return true
    }
    // It is counted out first, since its own commit may ask for the same key again.
    this.count(entry, -1)
    if (entry.type !== MISSED && !this.admit(String(entry.payload), entry.type === FAILED)) {
      this.count(entry, 1)
      return false
    }
    this.script.pop()
    return true
  }

  /** The script has reached an arrival. Returns false if it must wait for it. */
  private admit(key: string, failed: boolean): boolean {
    const { arrivals, loading } = this.engine
    const matches = [...arrivals.tickets].filter((ticket) => ticket.key === key)
    const ticket = matches.find(({ apply }) => apply) ?? matches.at(0)
    const here = ticket?.apply !== undefined
    if (here) arrivals.admit(ticket, failed)
    else if (ticket) ticket.release ??= loading.hold()
    return !ticket || here
  }

  /** A playback has begun or ended, which changes what is kept for later. */
  private reconsider(): void {
    const { arrivals, loading } = this.engine
    for (const ticket of arrivals.tickets) {
      ticket.scripted = this.foretells(ticket.key)
      if (ticket.scripted) ticket.release?.()
      ticket.release = ticket.scripted ? undefined : (ticket.release ?? loading.hold())
    }
  }

  private finishIfOver(): false {
    if (this.end !== undefined && this.script.length === 0 && this.engine.tick >= this.end) this.stop()
    return false
  }

  /** A listener may change its payload, and the script may be played again. */
  private take(): Message {
    const { type, payload } = this.script.pop()!
    return { type, payload: copyAsJson(payload) }
  }

  private count({ between, payload }: JournalEntry, change: number): void {
    if (between === 'load') this.loads.set(payload, (this.loads.get(payload) ?? 0) + change)
  }
}

/**
 * Delivers recorded entries at their ticks. Live input is ignored until they have run out and tick `until` is reached.
 * `stop` ends the engine's playback early.
 */
export function playJournal(engine: Engine, entries: readonly JournalEntry[], until = 0): { stop(): void } {
  const player = engine.system(JournalPlayer)
  player.play(entries, until)
  return { stop: () => player.stop() }
}
