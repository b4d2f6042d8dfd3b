import { readdir, stat } from 'node:fs/promises'
import { extname, join, relative } from 'node:path'
import { kindOf, START_BYTES } from './file-kinds.js'
import { identityOf, readStart } from './files.js'

export interface Job {
  readonly from: string
  readonly to: string
}

interface Found {
  readonly path: string
  readonly converted: string
  readonly alone?: boolean
}

export interface Search {
  readonly jobs: readonly Job[]
  readonly unlisted: readonly { path: string; error: unknown }[]
}

export const withExtension = (path: string, extension: string): string =>
  path.slice(0, path.length - extname(path).length) + extension

/** Names differ only if they would on any disk, so that a project can move between systems. */
const folded = (path: string): string => path.normalize().toLowerCase()

/** Gives each file an output of its own. Where `a.x` and `a.fbx` meet, they become `a.x.glb` and `a.fbx.glb`. */
function nameOutputs(files: readonly Found[]): string[] {
  const plain = files.map(({ path, converted }) => withExtension(path, converted))
  const wanted = new Map<string, number>()
  for (const name of plain.map(folded)) wanted.set(name, (wanted.get(name) ?? 0) + 1)
  const taken = new Set<string>()
  return files.map(({ path, converted }, i) => {
    const key = folded(plain[i])
    let name = plain[i]
    if (taken.has(key) || (wanted.get(key)! > 1 && key !== folded(path))) {
      name = path + converted
      for (let n = 2; taken.has(folded(name)) || wanted.has(folded(name)); n++) name = `${path}-${n}${converted}`
    }
    taken.add(folded(name))
    return name
  })
}

/** Every file of a known kind under `from`, but for those under `except`. */
export async function findFiles(
  from: string,
  except?: string,
): Promise<{ files: Found[]; unlisted: Search['unlisted'] }> {
  const files: Found[] = []
  const unlisted: Search['unlisted'][number][] = []

  /** `closed` holds the output folder and those above, to which a link might lead back. */
  async function visit(path: string, closed: readonly (string | undefined)[]): Promise<void> {
    const found = await stat(path).catch(() => undefined)
    if (found?.isDirectory()) {
      const identity = await identityOf(path)
      if (closed.includes(identity)) return
      const names = await readdir(path).catch((error: unknown) => void unlisted.push({ path, error }))
      for (const name of names?.sort() ?? []) {
        if (!name.startsWith('.') && name !== 'node_modules') await visit(join(path, name), [...closed, identity])
      }
      return
    }
    // A file that cannot be read is judged by its name, and fails when its turn comes.
    const start = found?.isFile() ? await readStart(path, START_BYTES).catch(() => undefined) : undefined
    const kind = kindOf(path, start ?? new Uint8Array())
    if (kind) files.push({ path, converted: kind.outputs[0], alone: kind.convertsAlone })
  }

  await visit(from, except === undefined ? [] : [await identityOf(except)])
  return { files, unlisted }
}

/** Every file under `from` that can be converted, with its place under `to`. */
export async function findJobs(from: string, to: string): Promise<Search> {
  const { files: found, unlisted } = await findFiles(from, to)
  const files = found.filter(({ alone }) => !alone).map((file) => ({ ...file, path: relative(from, file.path) }))
  const jobs = nameOutputs(files).map((name, i) => ({ from: join(from, files[i].path), to: join(to, name) }))
  return { jobs, unlisted }
}
