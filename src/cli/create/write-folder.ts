import { randomUUID } from 'node:crypto'
import { mkdir, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'

/** What a folder may hold and still count as empty. */
const HARMLESS = ['.git', '.DS_Store', 'Thumbs.db']

async function namesIn(folder: string): Promise<string[] | undefined> {
  try {
    return await readdir(folder)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw error
  }
}

/** Removes the folders from `inner` up to `outer`, unless something else has come to be in them. */
async function removeEmpty(inner: string, outer: string): Promise<void> {
  for (let folder = inner; folder.length >= outer.length; folder = dirname(folder)) await rmdir(folder).catch(() => {})
}

/** Fills a folder that is missing or empty, given by its full path. If anything fails, all is left as it was. */
export async function writeFolder(folder: string, files: ReadonlyMap<string, Uint8Array>): Promise<void> {
  const names = await namesIn(folder)
  const [other] = names?.filter((name) => !HARMLESS.includes(name)).sort() ?? []
  if (other) throw new Error(`it is not empty, since it holds "${other}". Name a new folder, or an empty one`)

  // A folder that exists is filled and not replaced, because a shell may be standing in it.
  const home = names ? folder : dirname(folder)
  const made = await mkdir(home, { recursive: true })
  const draft = join(home, `.footlight-${randomUUID()}.tmp`)
  const moved: string[] = []
  try {
    for (const [path, bytes] of files) {
      await mkdir(dirname(join(draft, path)), { recursive: true })
      await writeFile(join(draft, path), bytes)
    }
    if (!names) return await rename(draft, folder)
    for (const name of await readdir(draft)) {
      await rename(join(draft, name), join(folder, name))
      moved.push(join(folder, name))
    }
    await rmdir(draft)
  } catch (error) {
    for (const path of [draft, ...moved]) await rm(path, { recursive: true, force: true })
    if (made) await removeEmpty(home, made)
    throw error
  }
}
