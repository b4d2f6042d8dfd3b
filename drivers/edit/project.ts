import { lstat, readdir, realpath, stat } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { identityOf, readStart } from '../../src/cli/files.js'
import type { FileType } from '../../src/contracts/descriptions.js'
import { extensionOf, isOfKind, kindOf } from '../../src/editing/file-names.js'
import { levelFormat } from '../../src/level/read-format.js'
import { Refusal } from './refusal.js'

/** Plain data, so that a thread can be given it. All its paths are real. */
export interface Project {
  readonly folder: string
  /** Where URLs are looked for, in turn. New files go in the first. */
  readonly roots: readonly string[]
  /** The level's URL. */
  readonly src: string
}

export type Use = 'read' | 'save' | 'upload' | 'bake'

const WRITTEN: Readonly<Record<Exclude<Use, 'read'>, readonly FileType[]>> = {
  save: ['level', 'graph'],
  upload: ['model', 'image', 'sound', 'other'],
  bake: ['lightmap', 'navmesh'],
}
/** What a game's own components may fetch. Outside `public` these could be its settings, and its secrets. */
const PUBLIC_ONLY = new Set(['json', 'wasm', 'svg', 'ttf', 'otf', 'woff', 'woff2', 'mp4'])
const MOST_ENTRIES = 100_000
const START_BYTES = 65_536

/** With links followed as far as the path exists. */
async function realOf(path: string): Promise<string> {
  try {
    return await realpath(path)
  } catch (error) {
    const missing = ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')
    if (!missing || dirname(path) === path) throw error
    // A save would put a file in the link's place.
    if ((await lstat(path).catch(() => undefined))?.isSymbolicLink())
      throw new Refusal(404, 'it is a link to something that is missing. Mend the link, or remove it.')
    return join(await realOf(dirname(path)), basename(path))
  }
}

function partsIn(folder: string, path: string): string[] | undefined {
  const inside = relative(folder, path)
  return isAbsolute(inside) || inside.split(sep)[0] === '..' ? undefined : inside.split(sep)
}

const isHidden = (name: string): boolean => name.startsWith('.') || name.toLowerCase() === 'node_modules'
const urlOf = (parts: readonly string[]): string => `/${parts.map(encodeURIComponent).join('/')}`

async function above(folder: string, test: (folder: string) => unknown): Promise<string | undefined> {
  if (await test(folder)) return folder
  return dirname(folder) === folder ? undefined : above(dirname(folder), test)
}

export async function findProject(level: string, cwd: string): Promise<Project> {
  const given = resolve(cwd, level)
  const path = join(await realOf(dirname(given)), basename(given))
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error
  })
  if (found && !found.isFile())
    throw new Error(found.isDirectory() ? 'it is a folder. Name a level in it.' : 'it is not a file.')
  const folder = (await above(dirname(path), (each) => identityOf(join(each, 'package.json')))) ?? (await realOf(cwd))
  const parts = partsIn(folder, path)
  if (!parts) throw new Error('it is outside the working folder, and in no package. Run the command from its folder.')
  const site = parts.lastIndexOf('public') + 1
  const roots = site > 0 ? [join(folder, ...parts.slice(0, site))] : [folder, join(folder, 'public')]
  const project = { folder, roots, src: urlOf(parts.slice(site)) }
  const format = await formatOf(path)
  if (format === 'world') throw new Error('it is a world. Name one of the levels that it lists.')
  const settings = format === 'settings'
  if (!settings && !isOfKind(project.src, 'level')) throw new Error('it is not a level. Give a name that ends in .xml.')
  await pathOf(project, project.src, settings ? 'read' : 'save')
  return project
}

/** By content, since scene settings have no extension of their own. */
const formatOf = (path: string): Promise<ReturnType<typeof levelFormat>> =>
  readStart(path, START_BYTES).then(levelFormat, () => undefined)

function partsOf(url: string): string[] {
  try {
    const parts = url.split(/[?#]/)[0].split('/').map(decodeURIComponent)
    // Windows parts folders at a backslash, and names a drive or a hidden stream with a colon.
    const odd = process.platform === 'win32' ? /[/\\:\p{Cc}]/u : /[/\\\p{Cc}]/u
    if (parts.shift() === '' && parts.every((part) => part && !odd.test(part))) return parts
  } catch {
    // It is refused below.
  }
  throw new Refusal(400, 'it is not a path in this project.')
}

/** The real path of the file that a URL means, which may not exist. Throws where the editor may not use it so. */
export async function pathOf({ folder, roots }: Project, url: string, use: Use): Promise<string> {
  const parts = partsOf(url)
  const hidden = new Refusal(403, 'the editor leaves alone node_modules, and names that start with a dot.')
  if (parts.some(isHidden)) throw hidden
  let [given] = roots.map((root) => join(root, ...parts))
  for (const root of roots.toReversed()) if (await identityOf(join(root, ...parts))) given = join(root, ...parts)
  const path = await realOf(given)
  const inside = partsIn(folder, path)
  if (!inside) throw new Refusal(403, 'it is a link that leads out of the project’s folder.')
  if (inside.some(isHidden)) throw hidden
  const name = encodeURIComponent(basename(path))
  const kind = kindOf(name)
  const allowed =
    use === 'read'
      ? kind ||
        (inside.includes('public') && PUBLIC_ONLY.has(extensionOf(name))) ||
        (await formatOf(path)) === 'settings'
      : kind && WRITTEN[use].includes(kind)
  if (!allowed) throw new Refusal(403, `the editor does not ${use} files of that kind.`)
  return path
}

/** The URLs of the files of one kind. Links are not followed, so that none leads out or round in a circle. */
export async function listFiles({ folder, roots }: Project, kind: FileType): Promise<string[]> {
  const urls = new Set<string>()
  let seen = 0
  for (const root of roots) {
    const real = await realpath(root).catch(() => undefined)
    if (!real || !partsIn(folder, real)) continue
    const folders: string[][] = [[]]
    for (const parts of folders) {
      if (seen > MOST_ENTRIES) break
      for (const entry of await readdir(join(root, ...parts), { withFileTypes: true }).catch(() => [])) {
        const path = [...parts, entry.name]
        seen++
        if (isHidden(entry.name) || roots.includes(join(root, ...path))) continue
        // A build's copies of the same files would only confuse.
        if (entry.isDirectory() && join(root, ...path) !== join(folder, 'dist')) folders.push(path)
        else if (entry.isFile() && isOfKind(urlOf(path), kind)) urls.add(urlOf(path))
      }
    }
  }
  return [...urls].toSorted()
}
