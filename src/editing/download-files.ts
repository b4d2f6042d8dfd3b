import { DefaultLoadingManager } from 'three'
import { fileNameOf, revisionFrom } from './file-names.js'
import type { EditorFiles } from './files.js'

/** How long a download is given to start, in milliseconds. */
const GRACE = 60_000

/** Hands the user a file. */
export function download(name: string, content: Uint8Array | string): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob([content as BlobPart]))
  link.download = name
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), GRACE)
}

/** For a page with no server of ours: it reads by fetching, and saves as a download. */
export function downloadFiles(): EditorFiles {
  return {
    project: globalThis.location?.pathname ?? '',
    async read(url) {
      const response = await fetch(DefaultLoadingManager.resolveURL(url), { cache: 'no-cache' })
      // Development servers answer with the page for whatever they lack.
      const isPage = response.ok && response.headers.get('content-type')?.startsWith('text/html')
      if (response.status === 404 || isPage) return undefined
      if (!response.ok) throw new Error(`the server answered ${response.status}.`)
      const bytes = new Uint8Array(await response.arrayBuffer())
      return { bytes, revision: revisionFrom(bytes) }
    },
    async write(url, bytes, revision) {
      download(fileNameOf(url), bytes)
      // The file that is served has not changed.
      return revision ?? revisionFrom(bytes)
    },
  }
}
