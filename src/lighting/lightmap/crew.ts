import { SAMPLE_FLOATS, type Errand, type Message } from './job.js'
import { createRays } from './rays.js'
import { createTracer } from './tracer.js'

/** Samples in one errand. On the main thread, that is what a frame may have to wait for. */
const ERRAND = 512
const MOST_WORKERS = 8

interface Hand {
  post(message: Message): void
  stop(): void
}
type Answer = (result: Float32Array | Error) => void

/** Lets frames, input and cancelling have their turn. */
export const breathe = (): Promise<void> => new Promise((resolve) => setTimeout(resolve))

/** A worker is made from text, so that no bundler has a file to find and Node needs no loader. */
function hire(answer: Answer): Hand {
  const tracer = `const trace = (${createTracer.toString()})(${createRays.toString()});`
  const threads = globalThis.process?.getBuiltinModule?.('node:worker_threads')
  if (threads) {
    const serve = `const port = process.getBuiltinModule('node:worker_threads').parentPort;
      port.on('message', (data) => { const out = trace(data); if (out) port.postMessage(out, [out.buffer]) })`
    const thread = new threads.Worker(tracer + serve, { eval: true }).on('message', answer).on('error', answer)
    return { post: (message) => thread.postMessage(message, []), stop: () => void thread.terminate() }
  }
  const serve = 'onmessage = ({ data }) => { const out = trace(data); if (out) postMessage(out, [out.buffer]) }'
  const url = URL.createObjectURL(new Blob([tracer, serve], { type: 'text/javascript' }))
  const worker = new Worker(url)
  worker.addEventListener('message', ({ data }: MessageEvent<Float32Array>) => answer(data))
  worker.addEventListener('error', (event) => {
    event.preventDefault()
    answer(new Error(event.message || 'the page does not allow workers from blob: URLs'))
  })
  return {
    post: (message) => worker.postMessage(message, []),
    stop() {
      worker.terminate()
      URL.revokeObjectURL(url)
    },
  }
}

function spareCores(): number {
  const cores = globalThis.process?.getBuiltinModule?.('node:os').availableParallelism()
  return Math.min(MOST_WORKERS, Math.max(2, (cores ?? globalThis.navigator?.hardwareConcurrency ?? 0) - 1))
}

/** One worker. If it cannot start, or fails, the main thread does its errands. */
class Member {
  private hand: Hand | null = null
  private local: ReturnType<typeof createTracer> | undefined
  private readonly told: Message[] = []
  private waiting: ((result: Float32Array | null) => void) | undefined

  constructor(
    threaded: boolean,
    private readonly onFault: (error: unknown) => void,
  ) {
    try {
      if (threaded) this.hand = hire((result) => (result instanceof Error ? this.fail(result) : this.waiting?.(result)))
    } catch (error) {
      this.fail(error)
    }
  }

  tell(message: Message): void {
    this.told.push(message)
    this.hand?.post(message)
  }

  async run(errand: Errand, signal: AbortSignal): Promise<Float32Array> {
    const { hand } = this
    const result = await (hand
      ? new Promise<Float32Array | null>((resolve) => {
          this.waiting = resolve
          hand.post(errand)
        })
      : breathe())
    signal.throwIfAborted()
    if (result) return result
    this.local ??= createTracer(createRays)
    for (const message of this.told.splice(0)) this.local(message)
    return this.local(errand)!
  }

  stop(): void {
    this.hand?.stop()
    this.hand = null
    this.waiting?.(null)
  }

  private fail(error: unknown): void {
    this.stop()
    this.onFault(error)
  }
}

/** The workers of one bake. */
export class Crew {
  private readonly members: Member[]

  constructor(
    private readonly signal: AbortSignal,
    onFault: (error: unknown) => void,
    workers = spareCores(),
  ) {
    this.members = Array.from({ length: Math.max(1, workers) }, () => new Member(workers > 0, onFault))
    signal.addEventListener('abort', () => this.stop())
  }

  tell(message: Message): void {
    for (const member of this.members) member.tell(message)
  }

  /** Traces every sample, and gives `floats` numbers for each. */
  async trace(
    pass: Errand['pass'],
    samples: Float32Array,
    floats: number,
    onProgress: (share: number) => void,
  ): Promise<Float32Array> {
    const count = samples.length / SAMPLE_FLOATS
    const results = new Float32Array(count * floats)
    let next = 0
    let done = 0
    const work = async (member: Member): Promise<void> => {
      while (next < count) {
        const first = next
        next += ERRAND
        const some = samples.slice(first * SAMPLE_FLOATS, next * SAMPLE_FLOATS)
        results.set(await member.run({ pass, first, samples: some }, this.signal), first * floats)
        onProgress((done += some.length) / samples.length)
      }
    }
    await Promise.all(this.members.map(work))
    return results
  }

  stop(): void {
    for (const member of this.members) member.stop()
  }
}
