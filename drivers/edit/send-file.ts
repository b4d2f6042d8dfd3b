import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { pipeline } from 'node:stream/promises'
import { extensionOf } from '../../src/editing/file-names.js'
import { Refusal } from './refusal.js'

/** Those that a browser must be told. It knows images and sounds by their content. */
const TYPES: Readonly<Record<string, string>> = {
  js: 'text/javascript',
  css: 'text/css',
  wasm: 'application/wasm',
  svg: 'image/svg+xml',
}

export const typeOf = (url: string): string =>
  Object.hasOwn(TYPES, extensionOf(url)) ? TYPES[extensionOf(url)] : 'application/octet-stream'

/** Sends a file of the game's, as its own server would. */
export async function sendFile(path: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const found = await stat(path).catch(() => undefined)
  if (!found?.isFile()) throw new Refusal(404, 'there is no such file.')
  const etag = `"${found.size}-${found.mtimeMs}"`
  // A file that is opened as a page must not run scripts with the editor's rights.
  const headers = { etag, 'cache-control': 'no-cache', 'content-security-policy': 'sandbox' }
  if (request.headers['if-none-match'] === etag) return void response.writeHead(304, headers).end()
  response.writeHead(200, { ...headers, 'content-type': typeOf(request.url!), 'content-length': found.size })
  if (request.method === 'HEAD') response.end()
  else await pipeline(createReadStream(path), response)
}
