import { readFile } from 'node:fs/promises'
import { parentPort, workerData } from 'node:worker_threads'
import { sentenceOf } from '../../src/cli/files.js'
import type { BakeKind, BakePart } from '../../src/contracts/baker.js'
import type { ComponentDescriptions } from '../../src/contracts/descriptions.js'
import { fetchFile } from '../../src/assets/fetch-file.js'
import type { ReadFile } from '../../src/kernel/host.js'
import { descriptionOf } from '../../src/level/descriptions/built-in.js'
import { bakeLevel } from '../bake/bake-level.js'
import { componentsOf, type GameParts } from './game-parts.js'
import { pathOf, type Project } from './project.js'

export interface BakeOrder {
  readonly project: Project
  readonly url: string
  readonly kind: BakeKind
  /** The path of the game's module. */
  readonly module: string | undefined
}

/** `baked` is by URL, in the level's order. */
export type ThreadNews = { share: number } | { warning: string } | { baked: ReadonlyMap<string, Uint8Array> }

const { project, url, kind, module } = workerData as BakeOrder
const tell = (news: ThreadNews): void => parentPort!.postMessage(news, [])

/** The game's components are mounted, since they may hold scenery. */
async function loadComponents(path: string): Promise<ComponentDescriptions> {
  try {
    const { runnerImport } = await import('vite')
    const game = await runnerImport<GameParts>(path, {
      root: project.folder,
      logLevel: 'silent',
      resolve: { tsconfigPaths: true },
    })
    // The baker has its own stand-in for the physics.
    const { Physics: _, ...components } = componentsOf(game.module)
    const entries = Object.entries(components).map(([name, component]) => [
      name,
      'props' in component ? component : { props: {}, ...descriptionOf(name), component },
    ])
    return Object.fromEntries(entries) as ComponentDescriptions
  } catch (error) {
    throw new Error(`the game's components must also load in Node, and do not: ${sentenceOf(error)}`, { cause: error })
  }
}

const read: ReadFile = async (file, onProgress, signal) =>
  /^(data|blob):/.test(file)
    ? fetchFile(file, onProgress, signal)
    : new Uint8Array(await readFile(await pathOf(project, file, 'read'))).buffer

const targets = new Map<BakePart, string>()

async function onParts(parts: readonly BakePart[]): Promise<void> {
  const unnamed = parts.filter(({ src }) => !src)
  for (const part of parts) {
    const name = encodeURIComponent(part.name?.replaceAll(/[^\p{L}\p{N}_-]/gu, '-') || unnamed.indexOf(part) + 1)
    const target = part.src ?? url.replace(/(\.\w+)?$/, `${unnamed.length > 1 ? `-${name}` : ''}.${kind}`)
    if ([...targets.values()].includes(target)) throw new Error(`two would go to ${target}. Give each its own src.`)
    if (!target.endsWith(`.${kind}`)) throw new Error(`its src is ${target}. Give one that ends in .${kind}.`)
    await pathOf(project, target, 'bake')
    targets.set(part, target)
  }
}

const files = await bakeLevel({
  root: read,
  url,
  components: module ? await loadComponents(module) : undefined,
  whole: false,
  only: kind,
  onParts,
  onProgress: (part, share) => tell({ share: ([...targets.keys()].indexOf(part) + share) / targets.size }),
  warn: (warning) => tell({ warning }),
})
if (files.size === 0 || files.size < targets.size)
  throw new Error('it has nothing to bake. Put actors in it, and turn on "static" for those that never move.')
tell({ baked: new Map(Array.from(targets, ([part, target]) => [target, files.get(part)!])) })
