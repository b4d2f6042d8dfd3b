import { FAILED, MISSED, type ARRIVED } from './arrivals.js'
import type { MessageType, PayloadArguments } from './bus.js'
import type { Engine } from './engine.js'
import { copyAsJson, isPlainData } from './plain-data.js'
import { Residue } from './residue.js'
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
  /** @internal */
  readonly residue = new Residue()
  /** @internal What the next tick will hear. Saves keep it. */
  readonly waiting: { type: string; payload: unknown }[] = []
  private readonly recordings = new Set<JournalEntry[]>()
  /** What is left of a playback, last entry first. */
  private script: JournalEntry[] = []
  /** How many loads of each key are left in the script. */
  private readonly loads = new Map<unknown, number>()
  /** The tick at which the playback ends, while there is one. */
  private end: number | undefined
  /** Whether what a playback kept back has yet to be let in. */
  private overdue = false

  /** @internal */
  constructor(private readonly engine: Engine) {}

  /** Whether input is coming from `play`. */
  get playing(): boolean {
    return this.end !== undefined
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

  /** Starts keeping each entry as it is delivered. `stop` returns them. */
  record(): { stop(): JournalEntry[] } {
    const entries: JournalEntry[] = []
    this.recordings.add(entries)
    return {
      stop: () => {
        if (!this.recordings.delete(entries)) return entries
        for (const key of this.engine.arrivals.awaited) entries.push(this.load(MISSED, key))
        return entries
      },
    }
  }

  /** Delivers recorded entries at their ticks. Live input is ignored until they have run out and tick `until` is reached. */
  play(entries: readonly JournalEntry[], until = 0): void {
    this.waiting.length = 0
    this.script = entries.toReversed()
    this.loads.clear()
    for (const entry of entries) this.count(entry, 1)
    this.end = until
    this.overdue = false
    this.engine.arrivals.reconsider()
    this.finishIfOver()
  }

  /** Ends a playback early. */
  stop(): void {
    if (!this.playing) return
    this.script = []
    this.loads.clear()
    this.end = undefined
    this.overdue = true
    this.released.emit()
  }

  /** @internal Whether a playback has yet to come to a load of that key. */
  foretells(key: string): boolean {
    return (this.loads.get(key) ?? 0) > 0
  }

  /** @internal Runs what cannot wait for a tick, and records it as a message that was heard between two. */
  witness(type: string, describe: () => unknown, work: () => void): void {
    if (this.recordings.size === 0) return work()
    const { loop } = this.engine
    this.keep({ tick: this.nextTick, type, payload: describe(), between: 'message' })
    if (!loop.busy) return loop.commit(work)
    loop.defer(() => loop.commit(() => {}))
    work()
  }

  /** @internal Records how a load ended. */
  note(type: typeof ARRIVED | typeof FAILED | typeof MISSED, key: string): void {
    for (const entries of this.recordings) entries.push(this.load(type, key))
  }

  /** @internal Lets in what was still loading at the end of a playback. It waits for time to pass, so that the end can be looked at. */
  moveOn(): void {
    if (this.overdue) this.engine.arrivals.reconsider()
    this.overdue = false
  }

  /** @internal Delivers what a tick begins with. */
  deliver(): void {
    const { script, waiting } = this
    const { tick } = this.engine
    while (script.length > 0 && script[script.length - 1].tick <= tick && !script[script.length - 1].between)
      waiting.push(this.take())
    if (waiting.length === 0) return
    // What a listener posts waits for the tick after this one.
    for (const { type, payload } of waiting.splice(0)) this.send({ tick, type, payload })
  }

  /** @internal Delivers live messages during a pause. Each has a commit of its own, as it will have in a playback. */
  deliverPaused(): void {
    if (this.waiting.length === 0) return
    for (const message of this.waiting.splice(0)) this.sendBetween(message)
  }

  /** @internal Plays one entry that came between the last tick and the next. Returns whether it did. */
  playNextBetween(): boolean {
    const { arrivals, loading, tick } = this.engine
    const entry = this.script.at(-1)
    if (!entry?.between || entry.tick > tick) return this.finishIfOver()
    if (entry.between === 'message') {
      // What hears it may be among the things that are loading.
      if (loading.pending) return false
      this.sendBetween(this.take())
      return true
    }
    // It is counted out first, since its own commit may ask for the same key again.
    this.count(entry, -1)
    if (entry.type !== MISSED && !arrivals.admitRecorded(String(entry.payload), entry.type === FAILED)) {
      this.count(entry, 1)
      return false
    }
    this.script.pop()
    return true
  }

  private get nextTick(): number {
    return this.engine.tick + (this.engine.loop.ticking ? 1 : 0)
  }

  private finishIfOver(): false {
    if (this.end !== undefined && this.script.length === 0 && this.engine.tick >= this.end) this.stop()
    return false
  }

  /** A listener may change its payload, and the script may be played again. */
  private take(): { type: string; payload: unknown } {
    const { type, payload } = this.script.pop()!
    return { type, payload: copyAsJson(payload) }
  }

  private count({ between, payload }: JournalEntry, change: number): void {
    if (between === 'load') this.loads.set(payload, (this.loads.get(payload) ?? 0) + change)
  }

  private load(type: string, key: string): JournalEntry {
    return { tick: this.nextTick, type, payload: key, between: 'load' }
  }

  private sendBetween({ type, payload }: { type: string; payload: unknown }): void {
    const { tick, loop } = this.engine
    loop.commit(() => this.send({ tick, type, payload, between: 'message' }))
  }

  private send(entry: JournalEntry): void {
    if (this.recordings.size > 0) this.keep(entry)
    this.engine.bus.send(entry.type, entry.payload)
  }

  private keep({ payload, ...entry }: JournalEntry): void {
    if (payload !== undefined && !isPlainData(payload)) {
      const advice = 'Post only numbers, strings, booleans, arrays and plain objects.'
      this.engine.log.once(
        'warn',
        `The message "${entry.type}" is not JSON, so it will not replay as it was. ${advice}`,
      )
    }
    const copy = copyAsJson(payload)
    for (const entries of this.recordings) entries.push(copy === undefined ? entry : { ...entry, payload: copy })
  }
}
