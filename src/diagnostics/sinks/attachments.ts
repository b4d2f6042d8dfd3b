import type { Engine } from '../../kernel/engine.js'
import { atLeast, type LogEntry, type LogLevel, type LogSink } from '../../kernel/log.js'

/** Attaches sinks that also get what was logged before them, and none of it twice when they are attached again. */
export class Attachments {
  private readonly heard = new Map<string, WeakSet<LogEntry>>()

  constructor(private readonly engine: Engine) {}

  /** Sinks of one `key` write to the same place. Returns the function that removes the sink. */
  attach(key: string, sink: LogSink, level: LogLevel): () => void {
    const { log } = this.engine
    const heard = this.heard.get(key) ?? new WeakSet()
    this.heard.set(key, heard)
    const once: LogSink = (entry) => {
      if (heard.has(entry)) return
      heard.add(entry)
      sink(entry)
    }
    try {
      for (const entry of log.entries) if (atLeast(entry.level, level)) once(entry)
    } catch (error) {
      log.error('A log sink threw and was removed', error)
      return () => {}
    }
    return log.addSink(once, level)
  }
}
