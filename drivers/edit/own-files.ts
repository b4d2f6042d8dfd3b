import { extname } from 'node:path'
import { fileURLToPath } from 'node:url'

/** Footlight runs from its build, or in its own tests from source. */
export const FROM_SOURCE = extname(new URL(import.meta.url).pathname) === '.ts'

/** The path of one of Footlight's modules, given as in the source, from the top of the package. */
export const ownFile = (source: string): string =>
  fileURLToPath(new URL('../../'.concat(FROM_SOURCE ? source : source.replace(/\.tsx?$/, '.js')), import.meta.url))

/** The game's module must share the editor's copy of Footlight, or its hooks would find no `<Game>`. */
export const ownAliases = (): { find: RegExp; replacement: string }[] => [
  { find: /^footlight$/, replacement: ownFile('entries/index.ts') },
  { find: /^footlight\/(\w+)$/, replacement: ownFile('entries/$1.ts') },
]

/** Each has state that two copies would not share. */
export const SHARED = /^(react|react-dom|three|postprocessing|@react-three\/[^/]+)(\/|$)/
