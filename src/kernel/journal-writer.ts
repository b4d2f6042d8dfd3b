import { MISSED, type ARRIVED, type FAILED } from './arrivals.js'
import type { Engine } from './engine.js'
import type { JournalEntry } from './journal.js'
import { copyAsJson, isPlainData } from './plain-data.js'

/** Keeps what the journal delivers, for each recording that is running. */
export class JournalWriter {
  private readonly recordings = new Set<JournalEntry[]>()

  constructor(private readonly engine: Engine) {
    engine.journal.writer = this
  }

  get recording(): boolean {
    return this.recordings.size > 0
  }

  record(): { stop(): JournalEntry[] } {
    const entries: JournalEntry[] = []
    this.recordings.add(entries)
    return {
      stop: () => {
        if (!this.recordings.delete(entries)) return entries
        for (const { key } of this.engine.arrivals.tickets) entries.push(this.load(MISSED, key))
        return entries
      },
    }
  }

  keep(entry: JournalEntry): void {
    if (!this.recording) return
    const { payload, ...rest } = entry
    if (payload !== undefined && !isPlainData(payload)) {
      const advice = 'Post only numbers, strings, booleans, arrays and plain objects.'
      this.engine.log.once(
        'warn',
        `The message "${entry.type}" is not JSON, so it will not replay as it was. ${advice}`,
      )
    }
    const copy = copyAsJson(payload)
    for (const entries of this.recordings) {
      // What an earlier message of this tick set off, such as the giving up of a load, is listed for the next tick.
      const at = entries.findLastIndex(({ tick }) => tick <= entry.tick) + 1
      entries.splice(at, 0, copy === undefined ? rest : { ...rest, payload: copy })
    }
  }

  /** Runs what cannot wait for a tick, and records it as a message that was heard between two. */
  witness(type: string, describe: () => unknown, work: () => void): void {
    if (!this.recording) return work()
    const { loop } = this.engine
    this.keep({ tick: this.nextTick, type, payload: describe(), between: 'message' })
    if (!loop.busy) return loop.commit(work)
    loop.defer(() => loop.commit(() => {}))
    work()
  }

  /** Records how a load ended. */
  note(type: typeof ARRIVED | typeof FAILED | typeof MISSED, key: string): void {
    for (const entries of this.recordings) entries.push(this.load(type, key))
  }

  private get nextTick(): number {
    return this.engine.tick + (this.engine.loop.ticking ? 1 : 0)
  }

  private load(type: string, key: string): JournalEntry {
    return { tick: this.nextTick, type, payload: key, between: 'load' }
  }
}

/** Starts keeping each entry of an engine's journal as it is delivered. `stop` returns them. */
export const recordJournal = (engine: Engine): { stop(): JournalEntry[] } => engine.system(JournalWriter).record()
