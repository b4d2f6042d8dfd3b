import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const sources = ['src', 'components', 'hooks', 'editor', 'drivers/edit'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => ({ path: join(folder, name), text: readFileSync(join(folder, name), 'utf8') })),
)

// The styles are strings, so no bundler adds a prefix to them.
test.each([
  ['user-select', /(?<!-)user-select:|userSelect:/g, /-webkit-user-select:|WebkitUserSelect:/g],
  ['backdrop-filter', /(?<!-)backdrop-filter:|backdropFilter:/g, /-webkit-backdrop-filter:|WebkitBackdropFilter:/g],
])('each %s has the prefixed twin that Safari needs', (_name, plain, prefixed) => {
  const lacking = sources.filter(({ text }) => text.match(plain)?.length !== text.match(prefixed)?.length)
  expect(lacking.map(({ path }) => path)).toEqual([])
})
