import { readFile } from 'node:fs/promises'
import { isAbsolute, join, relative, resolve } from 'node:path'
import { fetchFile } from '../src/assets/fetch-file.js'
import type { ReadFile } from '../src/kernel/host.js'

/** Reads a game's URLs from a folder, as a web server with that root would serve them. */
export function readFolder(folder: string): ReadFile {
  const root = resolve(folder)
  return async (url, onProgress, signal) => {
    if (/^(data|blob):/.test(url)) return fetchFile(url, onProgress, signal)
    if (/^([a-z]+:)?\/\//i.test(url))
      throw new Error('renderGame reads no network. Put the file in the "assets" folder')
    const path = join(root, decodeURIComponent(new URL(url, 'file:///').pathname))
    const inside = relative(root, path)
    if (inside.startsWith('..') || isAbsolute(inside)) throw new Error(`it is outside the "assets" folder, ${root}`)
    const data = await readFile(path).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT'
        ? new Error(`there is no file ${path}. Check the path and the "assets" option`)
        : error
    })
    return new Uint8Array(data).buffer
  }
}
