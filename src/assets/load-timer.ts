import type { LoadTiming } from '../kernel/timings.js'

/** Times one asset. Its reads may overlap, so reading is the time for which at least one is under way. */
export class LoadTimer {
  private readonly start = performance.now()
  private reads = 0
  private readStart = 0
  private readMs = 0
  private bytes = 0

  async read(read: () => Promise<ArrayBuffer>): Promise<ArrayBuffer> {
    if (this.reads++ === 0) this.readStart = performance.now()
    try {
      const buffer = await read()
      this.bytes += buffer.byteLength
      return buffer
    } finally {
      if (--this.reads === 0) this.readMs += performance.now() - this.readStart
    }
  }

  stop(): Pick<LoadTiming, 'ms' | 'readMs' | 'bytes'> {
    const now = performance.now()
    const unfinished = this.reads > 0 ? now - this.readStart : 0
    return { ms: now - this.start, readMs: this.readMs + unfinished, bytes: this.bytes }
  }
}
