import { toError } from '../../formats/describe.js'
import { meshoptOf, type Gltf } from '../../formats/gltf/json.js'
import { unescaped } from '../find-file.js'
import type { ModelFiles } from '../model-files.js'
import type { ModelSource } from '../model.js'

const LONGEST_NAME_SHOWN = 200

export const shownUri = (uri: string): string =>
  uri.startsWith('data:') ? 'data: URI' : JSON.stringify(uri.slice(0, LONGEST_NAME_SHOWN))

/** Decoded here, because a page's security policy may forbid fetching it. */
function readDataUri(uri: string): ArrayBuffer {
  const comma = uri.indexOf(',')
  let text = uri.slice(comma + 1).replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
  try {
    if (/;base64$/i.test(uri.slice(0, comma))) text = atob(text)
  } catch {
    throw new Error('its base64 is damaged. Export the model again')
  }
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  return bytes.buffer
}

/** Reads what a `uri` names: as the URL that it should be, or else as the path that an exporter wrote. */
export async function readUri(uri: string, source: ModelSource, files: ModelFiles): Promise<ArrayBuffer> {
  if (uri.startsWith('data:')) return readDataUri(uri)
  const absolute = /^(https?:|blob:|\/)/i.test(uri)
  if (absolute || uri.includes('?')) {
    const base = source.url.replace(/[?#].*/s, '').replace(/[^/]*$/, '')
    const origin = /^\/[^/]/.test(uri) ? (/^https?:\/\/[^/]+/i.exec(base)?.[0] ?? '') : ''
    const data = await source.read(absolute ? origin + uri : base + uri).catch(() => undefined)
    if (data) return data
  }
  const path = unescaped(uri)
  const found = (await files.find(path)) ?? (path === uri ? undefined : await files.find(uri))
  if (!found) throw new Error('it was not found. Put it beside the model')
  return found.data
}

/** The buffers that views lie in. One that only stands in for meshopt's output is not read. */
export function readBuffers(
  { buffers = [], bufferViews = [] }: Gltf,
  binary: Uint8Array | undefined,
  read: (uri: string) => Promise<ArrayBuffer>,
): Promise<(Uint8Array | undefined)[]> {
  const used = new Set(bufferViews.map((view) => (meshoptOf(view) ?? view).buffer))
  return Promise.all(
    buffers.map(async ({ uri }, i) => {
      if (!used.has(i)) return undefined
      if (uri === undefined) {
        if (i > 0 || !binary) throw new Error(`buffers[${i}] has no "uri", and no GLB chunk holds it. Export it again`)
        return binary
      }
      try {
        return new Uint8Array(await read(uri))
      } catch (error) {
        throw new Error(
          `buffers[${i}] is in the ${uri.startsWith('data:') ? '' : 'file '}${shownUri(uri)}, but ${toError(error).message}`,
        )
      }
    }),
  )
}
