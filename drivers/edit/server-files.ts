import type { EditorFiles } from '../../src/editing/files.js'
import { OWN, type BakeNews } from './protocol.js'

const STOPPED = 'the server does not answer. Start "footlight edit" again.'

/** The files that `footlight edit` serves. */
export function serverFiles(project: string, origin = ''): Required<EditorFiles> {
  async function ask(action: string, query: Record<string, string>, init?: RequestInit): Promise<Response> {
    const address = `${origin}${OWN}${action}?${new URLSearchParams({ ...query, project })}`
    const response = await fetch(address, init).catch((cause: unknown) => {
      throw new Error(STOPPED, { cause })
    })
    if (!response.ok) throw new Error(await response.text())
    return response
  }
  const post = (bytes: Uint8Array): RequestInit => ({ method: 'POST', body: bytes as BodyInit })
  const textOf = async (response: Promise<Response>): Promise<string | undefined> =>
    (await (await response).text()) || undefined

  return {
    project,
    async read(url) {
      const response = await ask('read', { url })
      const [bytes, revision] = [new Uint8Array(await response.arrayBuffer()), response.headers.get('x-revision')]
      return revision ? { bytes, revision } : undefined
    },
    revisionOf: (url) => textOf(ask('revision', { url })),
    write: (url, bytes, revision = '') => textOf(ask('save', { url, revision }, post(bytes))),
    list: async (kind) => (await ask('list', { kind })).json() as Promise<string[]>,
    upload: async (url, bytes) => (await ask('upload', { url }, post(bytes))).text(),
    async bake(url, kind, onProgress, signal) {
      const { body } = await ask('bake', { url, kind }, { method: 'POST', signal })
      const reader = body!.pipeThrough(new TextDecoderStream()).getReader()
      for (let rest = '', part = await reader.read(); !part.done; part = await reader.read()) {
        const lines = (rest + part.value).split('\n')
        rest = lines.pop()!
        for (const news of lines.map((line) => JSON.parse(line) as BakeNews)) {
          if ('files' in news) return news.files
          if ('error' in news) throw new Error(news.error)
          onProgress(news.progress)
        }
      }
      throw new Error(`The bake did not finish: ${STOPPED}`)
    },
  }
}
