import { DefaultLoadingManager } from 'three'
import type { ReadFile } from '../kernel/host.js'

/** Reads a URL as three's loaders would, through the default manager's URL modifier, and reports progress as its bytes arrive. */
export const fetchFile: ReadFile = async (url, onProgress, signal, cache) => {
  const response = await fetch(DefaultLoadingManager.resolveURL(url), { signal, cache })
  if (!response.ok)
    throw new Error(`the server answered ${response.status}. Check the path, and that the file is served`)
  // Development servers answer every unknown path with the app's page.
  if (response.headers.get('content-type')?.startsWith('text/html')) {
    throw new Error('the server sent a web page instead, so there is no such file. Check the path')
  }
  if (!response.body) return response.arrayBuffer()
  const total = Number(response.headers.get('content-length'))
  let loaded = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onProgress((loaded += chunk.byteLength), total)
      controller.enqueue(chunk)
    },
  })
  return new Response(response.body.pipeThrough(counter)).arrayBuffer()
}
