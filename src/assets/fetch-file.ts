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
  const reader = response.body.getReader()
  const chunks: Uint8Array[] = []
  let loaded = 0
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value)
    onProgress((loaded += read.value.length), total)
  }
  // Joined here, since the browser holds on to a buffer of its own making until a full collection.
  const bytes = new Uint8Array(loaded)
  for (const chunk of chunks.toReversed()) bytes.set(chunk, (loaded -= chunk.length))
  return bytes.buffer
}
