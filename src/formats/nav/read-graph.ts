import type { GraphData } from './graph-data.js'
import { isNav } from './nav-header.js'
import type { LuaGraph } from './read-lua-graph.js'
import { readNav } from './read-nav.js'

const HEAD_BYTES = 256

/** Why a file that is no .nav is not worth reading as Lua. */
function whyNoLua(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, HEAD_BYTES))
  if (head === '') return 'it is empty. Copy or export it again'
  if (head.startsWith('version https://git-lfs')) return 'it is a Git LFS pointer. Run "git lfs pull"'
  if (head.startsWith('\x1bL')) return 'it is compiled Lua, which is never run. Use its source'
  if (/^(\xff\xfe|\xfe\xff)/.test(head) || !head.includes('\0')) return undefined
  if (/^\0?([^\0]\0){4}/.test(head)) return 'it looks like UTF-16 with no byte order mark. Save it as UTF-8'
  return 'it is not text, and lacks the magic number of a .nav file, so it is damaged or no graph. Convert it again'
}

/** Tells Lua from binary by content. Mistakes in Lua are listed. Any other fault throws, as the end of a sentence. */
export async function examineGraph(bytes: Uint8Array, file: string): Promise<LuaGraph> {
  if (isNav(bytes)) return { data: readNav(bytes), problems: [], placeOf: () => `${file}:` }
  const reason = whyNoLua(bytes)
  if (reason) throw new Error(reason)
  return (await import('./read-lua-graph.js')).readLuaGraph(bytes, file)
}

/** Throws the first error. */
export async function readGraph(bytes: Uint8Array, file: string, warn: (message: string) => void): Promise<GraphData> {
  const { data, problems } = await examineGraph(bytes, file)
  const errors = problems.filter(({ level }) => level === 'error')
  if (!data || errors.length > 0) {
    const more = errors.length > 1 ? ` "footlight check" lists ${errors.length - 1} more.` : ''
    throw new Error(errors[0].message + more)
  }
  for (const { message } of problems) warn(message)
  return data
}
