import { DRACO_GLTF_CONFIG } from 'three/addons/loaders/DRACOLoader.js'
import { toError } from '../../formats/describe.js'
import { fetchFile } from '../fetch-file.js'
import { decoderUrl } from './decoder-url.js'
import { startDraco, type DracoJob, type DracoResult } from './draco-decoder.js'
import { inNode, loadInNode } from './node-decoder.js'

const MOST_WORKERS = 4
/** Compressed bytes that make another worker worth its start. */
const BYTES_A_WORKER = 200_000

const SERVE = `onmessage = ({ data: { wasm, jobs } }) => start(DracoDecoderModule, wasm).then((decode) => {
  const results = jobs.map(decode)
  postMessage(results, results.flatMap((each) => [each.indices ?? [], each.attributes ?? []].flat()).map((each) => each.buffer))
}).catch(reportError)`

function runWorker(url: string, wasm: ArrayBuffer, jobs: DracoJob[]): Promise<DracoResult[]> {
  const worker = new Worker(url)
  return new Promise<DracoResult[]>((resolve, reject) => {
    worker.addEventListener('message', ({ data }: MessageEvent<DracoResult[]>) => resolve(data))
    worker.addEventListener('error', (event) => {
      event.preventDefault()
      reject(new Error(`the Draco decoder did not start: ${event.message || 'allow workers from blob: URLs'}`))
    })
    // A view would take its whole buffer along.
    worker.postMessage({ wasm, jobs: jobs.map((job) => ({ ...job, bytes: job.bytes.slice() })) }, [])
  }).finally(() => worker.terminate())
}

const download = (url: string): Promise<ArrayBuffer> =>
  fetchFile(decoderUrl(url), () => {}, new AbortController().signal).catch((error: unknown) => {
    throw new Error(`the Draco decoder did not load from ${url.slice(0, 200)}: ${toError(error).message}`)
  })

/** Decodes with the files that three ships: in workers that end with the work, or in Node on this thread. */
export async function runDraco(jobs: DracoJob[]): Promise<DracoResult[]> {
  if (inNode()) {
    const [factory, wasm] = loadInNode<Parameters<typeof startDraco>[0]>(
      'draco/gltf/draco_wasm_wrapper.js',
      'draco/gltf/draco_decoder.wasm',
    )
    return jobs.map(await startDraco(factory, wasm))
  }
  const [script, wasm] = await Promise.all([download(DRACO_GLTF_CONFIG.js), download(DRACO_GLTF_CONFIG.wasm)])
  const parts = [script, `\n;const start = ${startDraco.toString()};`, SERVE]
  const url = URL.createObjectURL(new Blob(parts, { type: 'text/javascript' }))
  const bytes = jobs.reduce((sum, job) => sum + job.bytes.length, 0)
  const count = Math.min(MOST_WORKERS, jobs.length, Math.ceil(bytes / BYTES_A_WORKER))
  try {
    const shares = Array.from({ length: count }, (_, share) => jobs.filter((_job, i) => i % count === share))
    const results = await Promise.all(shares.map((share) => runWorker(url, wasm, share)))
    return jobs.map((_, i) => results[i % count][Math.floor(i / count)])
  } finally {
    URL.revokeObjectURL(url)
  }
}
