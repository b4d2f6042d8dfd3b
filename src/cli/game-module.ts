import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { ComponentDescriptions } from '../contracts/descriptions.js'
import type { ShaderMaterials } from '../level/settings/actors.js'
import { identityOf, sentenceOf } from './files.js'

/** What a game adds to the level formats. */
export interface GameModule {
  readonly components?: ComponentDescriptions
  readonly shaders?: ShaderMaterials
}

export const COMPONENTS_FLAG = { 'components MODULE': 'A JavaScript module that describes the game’s own components' }

const KINDS = [
  'boolean',
  'text',
  'color',
  'rotation',
  'number',
  'vector',
  'choice',
  'path',
  'list',
  'object',
  'record',
  'either',
]

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

function checkComponents(components: unknown): void {
  if (!isTable(components)) throw new Error('it must export "components", an object of descriptions by name')
  for (const [name, description] of Object.entries(components)) {
    if (!isTable(description) || !isTable(description.props))
      throw new Error(`"${name}" is not a description. Make it with describeComponent from "footlight/core"`)
    for (const [key, each] of Object.entries(description.props)) {
      if (!isTable(each) || !KINDS.includes(each.kind as string))
        throw new Error(`the prop "${key}" of "${name}" is not a description. Give one such as prop.number()`)
    }
  }
}

/** Runs the module that `--components` names, if it was given. */
export async function loadGameModule(flags: ReadonlyMap<string, string>): Promise<GameModule> {
  const path = flags.get('components')
  if (path === undefined) return {}
  try {
    if (!(await identityOf(path))) throw new Error('there is no such file. Check the path')
    const module = (await import(/* @vite-ignore */ pathToFileURL(resolve(path)).href)) as GameModule & {
      default?: ComponentDescriptions
    }
    const { shaders, components = module.default ?? (shaders && {}) } = module
    checkComponents(components)
    return { components, shaders }
  } catch (error) {
    const typed = (error as NodeJS.ErrnoException | null)?.code === 'ERR_UNKNOWN_FILE_EXTENSION'
    const reason = typed
      ? 'this Node cannot run it. Put the descriptions in a .js file, or compile it first.'
      : sentenceOf(error)
    throw new Error(`Could not load "${path}": ${reason}`, { cause: error })
  }
}
