import type { AssetType } from '../assets/asset.js'
import { atOnce } from '../assets/pace.js'
import type { ComponentDescriptions, FileType } from '../contracts/descriptions.js'
import { finish } from '../formats/steps.js'
import type { Log } from '../kernel/log.js'
import { Described } from '../render/material-description.js'
import type { LevelReading, ReadLevelOptions } from './read-level.js'
import type { ShaderMaterials } from './settings/actors.js'
import type { LevelNode, LevelTree } from './tree.js'

/** What a game adds to the reading of its levels. */
export interface LevelReader {
  readonly components?: ComponentDescriptions
  readonly shaders?: ShaderMaterials
  readonly log: Log
  /** Spreads the reading over several frames. Readers with different keys do not share what they read. */
  readonly spread?: {
    readonly key: string
    read(bytes: Uint8Array, options: ReadLevelOptions): Promise<LevelReading>
    run(steps: Iterator<unknown, void>): Promise<void>
  }
  /** Loads the code that these nodes need. */
  prepare(nodes: readonly LevelNode[]): Promise<void>
}

export interface LevelFile {
  /** Ready to mount: without what was wrong, and with URLs for paths. Undefined where nothing could be read. */
  readonly tree: LevelTree | undefined
  /** Lists its mistakes, if it has any. They have been logged. */
  readonly error: Error | undefined
  /** The URLs of the files that it names. */
  readonly named: ReadonlyMap<string, FileType>
  /** Whether it was scene settings, and not XML. */
  readonly isSettings: boolean
  /** What it was read from, to tell when the file has been edited. A streamed level lets go of them once it is arranged. */
  bytes: Uint8Array | undefined
}

const isInline = (url: string): boolean => /^(data|blob):/i.test(url)

/** A text that readers share if they would read every file alike. */
export function keyOf({ components = {}, shaders = {} }: Pick<LevelReader, 'components' | 'shaders'>): string {
  const materials = Object.entries(shaders).map(([name, material]) => [name, new Described(material, () => {}).key])
  return JSON.stringify([components, materials])
}

export async function readLevelFile(bytes: Uint8Array, url: string, reader: LevelReader): Promise<LevelFile> {
  const { components, shaders, log, spread } = reader
  const { readLevel, resolvePaths } = await import('./read-level.js')
  const options = { file: isInline(url) ? 'level' : url, components, shaders }
  const { tree, problems, settings } = await (spread ? spread.read(bytes, options) : readLevel(bytes, options))
  const mistakes = problems.filter(({ level }) => level === 'error').map(({ message }) => message)
  for (const { level, message } of problems) log[level === 'error' ? 'error' : 'warn'](message)
  const named = new Map<string, FileType>()
  function* resolve(nodes: readonly LevelNode[]): Generator<void, void> {
    for (const node of nodes) {
      node.props = resolvePaths(node, url, components, named)
      yield
      if (node.children.length > 0) yield* resolve(node.children)
    }
  }
  const steps = resolve(tree?.nodes ?? [])
  await (spread ? spread.run(steps) : finish(steps))
  if (tree) await reader.prepare(tree.nodes)
  const error = mistakes.length > 0 ? new Error(mistakes.join('\n')) : undefined
  return { tree, error, named, isSettings: settings !== undefined, bytes }
}

export function levelAsset(reader: LevelReader): AssetType<LevelFile> {
  return {
    noun: 'level',
    key: `${reader.spread?.key ?? 'level'} ${keyOf(reader)}`,
    async load(context) {
      // Starting a fetch costs most of a millisecond, and a step across a border may call for several levels.
      const pace = (reader.spread && context.pace) ?? atOnce
      const bytes = new Uint8Array(await pace(() => context.read(context.url)))
      const value = await readLevelFile(bytes, context.url, reader)
      // The cache's old garbage leads here, and would have each young collection copy the nodes of levels that have left.
      // A file with mistakes is freed early, to be read again, while other levels may still use it.
      const free = (): void => {
        if (reader.spread && value.tree && !value.error) value.tree.nodes = []
      }
      return { value, free }
    },
  }
}

/** What a level is called when no prop says: by its own name, or else by that of its file. */
export const nameOf = (tree: LevelTree, url: string): string =>
  tree.name || (!isInline(url) && /([^/\\]+?)(\.\w+)?$/.exec(url.split(/[?#]/)[0])?.[1]) || 'level'
