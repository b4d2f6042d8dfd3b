import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { Worker } from 'node:worker_threads'
import type { BakeKind } from '../../src/contracts/baker.js'
import type { BakedFile } from '../../src/editing/files.js'
import type { BakeOrder, ThreadNews } from './bake-thread.js'
import { FROM_SOURCE, ownFile } from './own-files.js'
import type { ProjectFiles } from './project-files.js'

interface Listeners {
  readonly onProgress: (share: number) => void
  readonly warn: (message: string) => void
  readonly signal: AbortSignal
}

function startThread(workerData: BakeOrder): Worker {
  const path = ownFile('drivers/edit/bake-thread.ts')
  if (!FROM_SOURCE) return new Worker(path, { workerData })
  const [vite, thread] = [pathToFileURL(createRequire(import.meta.url).resolve('vite')), path].map((each) =>
    JSON.stringify(each),
  )
  // The runner closes when the import is over, and the thread's work is all in its import.
  const script = `import(${vite}).then(({ runnerImport }) => runnerImport(${thread}, { logLevel: 'silent' }))`
  return new Worker(script, { workerData, eval: true })
}

/** Bakes in a thread, which can be stopped at once, and whose faults leave the server running. All is written or nothing. */
export async function runBake(
  files: ProjectFiles,
  job: { url: string; kind: BakeKind; module: string | undefined },
  { onProgress, warn, signal }: Listeners,
): Promise<BakedFile[]> {
  const thread = startThread({ ...job, project: files.project })
  const baked = await new Promise<ReadonlyMap<string, Uint8Array>>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Error('it was cancelled.')))
    thread.on('error', reject).on('exit', () => reject(new Error('it stopped before its end.')))
    thread.on('message', (news: ThreadNews) => {
      if ('share' in news) onProgress(news.share)
      else if ('warning' in news) warn(`${job.url}: warning: ${news.warning}`)
      else resolve(news.baked)
    })
  }).finally(() => void thread.terminate())
  for (const [url, bytes] of baked) await files.saveBake(url, bytes)
  return Array.from(baked.keys(), (url) => ({ kind: job.kind, url }))
}
