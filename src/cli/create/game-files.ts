import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { isFolder } from '../files.js'
import { manifestOf, type OwnManifest } from './manifest.js'
import { tarballOf } from './tarball.js'

/** npm packs these whatever `files` says. */
const ALWAYS_PACKED = ['LICENSE', 'README.md', 'package.json']
const TEMPLATE = 'template/'
/** npm leaves a .gitignore out of a package, and a tsconfig.json would hide Footlight's source from the template's checks. */
const RENAMED = new Map([
  ['gitignore', '.gitignore'],
  ['tsconfig.game.json', 'tsconfig.json'],
])

async function pathsUnder(root: string, path: string): Promise<string[]> {
  if (!(await isFolder(join(root, path)))) return [path]
  const names = (await readdir(join(root, path))).sort()
  return (await Promise.all(names.map((name) => pathsUnder(root, `${path}/${name}`)))).flat()
}

/** Every file of a game in a folder of this name, by path. `root` is Footlight's own folder. */
export async function gameFiles(root: string, folder: string): Promise<Map<string, Uint8Array>> {
  if (!(await isFolder(join(root, 'dist')))) throw new Error(`Footlight is not built. Run "npm run build" in "${root}"`)
  const own = JSON.parse(await readFile(join(root, 'package.json'), 'utf8')) as OwnManifest
  const packed = new Map<string, Uint8Array>()
  for (const entry of [...ALWAYS_PACKED, ...own.files]) {
    for (const path of await pathsUnder(root, entry)) packed.set(path, await readFile(join(root, path)))
  }

  const files = new Map<string, Uint8Array>()
  for (const [path, bytes] of packed) {
    const name = path.slice(TEMPLATE.length)
    if (path.startsWith(TEMPLATE)) files.set(RENAMED.get(name) ?? name, bytes)
  }
  // A copy, since npx's cache does not last, and a link to a clone would bring a second React and a second three.
  const tarball = `vendor/footlight-${own.version}.tgz`
  files.set(tarball, await tarballOf(packed))
  files.set('package.json', Buffer.from(manifestOf(folder, own, tarball)))
  return files
}
