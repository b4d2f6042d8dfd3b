import { readdir, stat } from 'node:fs/promises'
import { dirname, join, relative, resolve } from 'node:path'
import type { FileType } from '../contracts/descriptions.js'
import { didYouMean } from '../formats/near-names.js'
import { readWhole } from './files.js'

const exists = (path: string): Promise<boolean> =>
  stat(path).then(
    () => true,
    () => false,
  )

/** The parts of a URL's path, as a server would take them. */
function partsOf(url: string): string[] {
  return url
    .replace(/[?#].*/s, '')
    .split(/[\\/]/)
    .filter((part) => part !== '' && part !== '.')
    .map((part) => {
      try {
        return decodeURIComponent(part)
      } catch {
        return part
      }
    })
}

/** A path from the site's root starts in the nearest folder above that has it, or else that has its start. */
async function rootFor(folder: string, parts: readonly string[]): Promise<string> {
  const roots = [resolve(folder)]
  while (roots.at(-1) !== dirname(roots.at(-1)!)) roots.push(dirname(roots.at(-1)!))
  for (const sought of [parts, parts.slice(0, 1)]) {
    for (const root of roots) if (await exists(join(root, ...sought))) return join(folder, relative(folder, root))
  }
  return folder
}

/** Gives the file that the one at `from` means by `url`. Case must match, as it must on a server. */
export function createLocator(): (url: string, from: string) => Promise<string> {
  const listings = new Map<string, Map<string, string>>()
  return async (url, from) => {
    const parts = partsOf(url)
    let path = /^[\\/]/.test(url) ? await rootFor(dirname(from), parts) : dirname(from)
    for (const part of parts) {
      const names = listings.get(path) ?? new Map((await readdir(path)).map((name) => [name.normalize(), name]))
      listings.set(path, names)
      const name = part === '..' ? part : names.get(part.normalize())
      if (name === undefined) {
        const near = didYouMean(part, names.keys())
        throw new Error(`there is no "${part}" in "${path}". ${near ?? 'Check the path'}`)
      }
      path = join(path, name)
    }
    return path
  }
}

/** Reads a file that no command takes by itself, and throws if a game would. */
export async function checkAsset(path: string, file: FileType): Promise<void> {
  const data = await readWhole(path)
  const bytes = new Uint8Array(data)
  if (file === 'navmesh') (await import('../formats/navmesh/navmesh-file.js')).readNavMesh(bytes)
  else if (file === 'lightmap') (await import('../lighting/lightmap/bake.js')).readBake(bytes)
  else if (file === 'sound') (await import('../audio/duration.js')).readDuration(data)
  // A sky may be Radiance HDR, which starts with "#?".
  else if (file === 'image' && !(bytes[0] === 0x23 && bytes[1] === 0x3f)) {
    const { decodeImage, freeImage } = await import('../assets/image.js')
    freeImage(await decodeImage(data, false))
  }
}
