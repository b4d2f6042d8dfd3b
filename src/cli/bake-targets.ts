import { basename, dirname, extname, join, parse, relative, resolve, sep } from 'node:path'
import type { BakeKind, BakePart } from '../contracts/baker.js'
import { identityOf, readStart } from './files.js'

const MAGIC: Record<BakeKind, string> = { lightmap: 'FLLM', navmesh: '\x89NMS' }

/** Where a level's URLs are read from: the `public` folder that it is in, as a game would serve it, or else the disk. */
export function siteOf(level: string): { root: string; url: string } {
  const path = resolve(level)
  let root = dirname(path)
  while (basename(root) !== 'public' && root !== parse(root).root) root = dirname(root)
  return { root, url: `/${relative(root, path).split(sep).map(encodeURIComponent).join('/')}` }
}

function pathOf(src: string, root: string): string {
  if (!src.startsWith('/') || src.startsWith('//')) throw new Error(`"${src}" is not a file. Give src a path.`)
  return join(root, decodeURIComponent(new URL(src, 'file:///').pathname))
}

/** The file of each part: the one that it names, or else one beside the level. It throws if one may not be written. */
export async function targetsOf(level: string, parts: readonly BakePart[]): Promise<Map<BakePart, string>> {
  const { root } = siteOf(level)
  const stem = resolve(level).slice(0, -extname(level).length || undefined)
  const targets = new Map<BakePart, string>()
  for (const part of parts) {
    const { kind, name, src } = part
    const unnamed = parts.filter((other) => other.kind === kind && !other.src)
    const suffix =
      unnamed.length > 1 ? `-${name?.replaceAll(/[^\p{L}\p{N}_-]/gu, '-') || unnamed.indexOf(part) + 1}` : ''
    const path = relative('', src ? pathOf(src, root) : `${stem}${suffix}.${kind}`)
    if ([...targets.values()].includes(path)) throw new Error(`two bakes would go to ${path}. Give each its own src.`)
    const start = (await identityOf(path)) ? String.fromCharCode(...(await readStart(path, 4))) : ''
    if (start && start !== MAGIC[kind])
      throw new Error(`${path} is not a ${kind}, and would be lost. Give another src.`)
    targets.set(part, path)
  }
  return targets
}
