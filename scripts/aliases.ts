import { fileURLToPath } from 'node:url'

const entries = fileURLToPath(new URL('../entries', import.meta.url))

/** Lets stories, tests and fixtures import `footlight` as users do, straight from source. */
export const aliases = [
  { find: /^footlight$/, replacement: `${entries}/index.ts` },
  { find: /^footlight\/(\w+)$/, replacement: `${entries}/$1.ts` },
]
