import { createHash } from 'node:crypto'
import { readFile, stat } from 'node:fs/promises'
import { identityOf, writeWhole } from '../../src/cli/files.js'
import { numbered } from '../../src/editing/file-names.js'
import type { StoredFile } from '../../src/editing/files.js'
import { pathOf, type Project, type Use } from './project.js'
import { Refusal } from './refusal.js'

/** In bytes. */
export const LARGEST = { document: 64e6, upload: 256e6 }

export const tooLarge = (limit: number): Refusal => new Refusal(413, `it is over ${limit / 1e6} MB. Split it up.`)

const hashOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('base64url')

async function storedAt(path: string, limit: number): Promise<StoredFile | undefined> {
  try {
    const found = await stat(path)
    // A pipe or a device might never end.
    if (!found.isFile()) throw new Refusal(400, 'it is not a file.')
    if (found.size > limit) throw tooLarge(limit)
    const bytes = await readFile(path)
    return { bytes, revision: hashOf(bytes) }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw error
  }
}

/** A project's files by URL. One is written at a time, so that of two saves from one revision only the first succeeds. */
export class ProjectFiles {
  private last: Promise<unknown> = Promise.resolve()

  constructor(readonly project: Project) {}

  async read(url: string): Promise<StoredFile | undefined> {
    return storedAt(await pathOf(this.project, url, 'read'), LARGEST.document)
  }

  /** Resolves to the new revision, or to undefined where the file no longer has `revision`. */
  async save(url: string, bytes: Uint8Array, revision: string | undefined): Promise<string | undefined> {
    const unchanged = async (path: string): Promise<boolean> =>
      (await storedAt(path, LARGEST.document))?.revision === revision
    return (await this.write(url, 'save', bytes, unchanged)) ? hashOf(bytes) : undefined
  }

  /** The same file, dropped twice, is kept once. */
  async upload(url: string, bytes: Uint8Array): Promise<string> {
    for (let attempt = 1; ; attempt++) {
      const name = numbered(url.split(/[?#]/)[0], attempt)
      if (await this.write(name, 'upload', bytes, async (path) => !(await identityOf(path)))) return name
      const there = await storedAt(await pathOf(this.project, name, 'upload'), bytes.length).catch(() => undefined)
      if (there?.revision === hashOf(bytes)) return name
    }
  }

  async saveBake(url: string, bytes: Uint8Array): Promise<void> {
    await this.write(url, 'bake', bytes, async () => true)
  }

  private write(url: string, use: Use, bytes: Uint8Array, may: (path: string) => Promise<boolean>): Promise<boolean> {
    const result = this.last.then(async () => {
      const path = await pathOf(this.project, url, use)
      return (await may(path)) && writeWhole(path, bytes, () => may(path))
    })
    this.last = result.catch(() => {})
    return result
  }
}
