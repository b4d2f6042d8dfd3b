import type { WebGLRenderer } from 'three'
import { DRACO_GLTF_CONFIG } from 'three/addons/loaders/DRACOLoader.js'
import { toError } from '../../formats/describe.js'
import { fetchFile } from '../fetch-file.js'
import { decoderUrl } from './decoder-url.js'
import { startDraco, type DracoJob, type DracoResult } from './draco-decoder.js'
import { inNode, loadInNode } from './node-decoder.js'
import { whileBusy } from './while-busy.js'

const MOST_WORKERS = 4

/** The first message is the WASM, and each after it a job. A decoder that has failed is not trusted again. */
const SERVE = `onmessage = ({ data: wasm }) => {
  let ready
  onmessage = ({ data: job }) => (ready ??= start(DracoDecoderModule, wasm)).then((decode) => {
    const result = decode(job)
    if (result.error !== undefined) ready = undefined
    postMessage(result, [result.indices ?? [], result.attributes ?? []].flat().map((each) => each.buffer))
  }).catch(reportError)
}`

const download = (url: string): Promise<ArrayBuffer> =>
  fetchFile(decoderUrl(url), () => {}, new AbortController().signal).catch((error: unknown) => {
    throw new Error(`the Draco decoder did not load from ${url.slice(0, 200)}: ${toError(error).message}`)
  })

interface Waiting {
  readonly job: DracoJob
  resolve(result: DracoResult): void
  reject(error: Error): void
}

class DracoWorkers {
  private readonly files = Promise.all([download(DRACO_GLTF_CONFIG.js), download(DRACO_GLTF_CONFIG.wasm)])
  /** Each worker, and what it is doing. */
  private readonly workers = new Map<Worker, Waiting | undefined>()
  private readonly queue: Waiting[] = []
  private url = ''

  async decode(job: DracoJob): Promise<DracoResult> {
    const [script, wasm] = await this.files
    const result = new Promise<DracoResult>((resolve, reject) => this.queue.push({ job, resolve, reject }))
    const idle = [...this.workers].find(([, doing]) => !doing)?.[0]
    if (idle || this.workers.size < MOST_WORKERS) this.feed(idle ?? this.hire(script, wasm))
    return result
  }

  close(): void {
    for (const worker of this.workers.keys()) worker.terminate()
    URL.revokeObjectURL(this.url)
  }

  private hire(script: ArrayBuffer, wasm: ArrayBuffer): Worker {
    const parts = [script, `\n;const start = ${startDraco.toString()};`, SERVE]
    const worker = new Worker((this.url ||= URL.createObjectURL(new Blob(parts, { type: 'text/javascript' }))))
    worker.addEventListener('message', ({ data }: MessageEvent<DracoResult>) => {
      this.workers.get(worker)?.resolve(data)
      this.feed(worker)
    })
    worker.addEventListener('error', (event) => {
      event.preventDefault()
      const error = new Error(`the Draco decoder did not start: ${event.message || 'allow workers from blob: URLs'}`)
      for (const waiting of [this.workers.get(worker), ...this.queue.splice(0)]) waiting?.reject(error)
      this.workers.delete(worker)
      worker.terminate()
    })
    worker.postMessage(wasm, [])
    return worker
  }

  private feed(worker: Worker): void {
    const next = this.queue.shift()
    this.workers.set(worker, next)
    if (!next) return
    // A view would take its whole buffer along.
    const bytes = next.job.bytes.slice()
    worker.postMessage({ ...next.job, bytes }, [bytes.buffer])
  }
}

/** Decodes with the files that three ships: in workers that end with the work, or in Node on this thread. */
export async function runDraco(jobs: DracoJob[], renderer: WebGLRenderer | null): Promise<DracoResult[]> {
  if (inNode()) {
    const [script, wasm] = ['draco/gltf/draco_wasm_wrapper.js', 'draco/gltf/draco_decoder.wasm']
    return jobs.map(await startDraco(...loadInNode<Parameters<typeof startDraco>[0]>(script, wasm)))
  }
  const open = (): DracoWorkers => new DracoWorkers()
  return whileBusy(renderer, 'draco', open, (workers) => Promise.all(jobs.map((job) => workers.decode(job))))
}
