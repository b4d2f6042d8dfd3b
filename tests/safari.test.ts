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

/** The last argument of each call of `mix` in GLSL, which is written with spaces inside its brackets. */
function sharesOfMix(text: string): string[] {
  return Array.from(text.matchAll(/\bmix\( /g), ({ index }) => {
    let [from, at] = [0, index + 'mix('.length]
    for (let depth = 1; depth > 0; at++) {
      depth += Number(text[at] === '(') - Number(text[at] === ')')
      if (text[at] === ',' && depth === 1) from = at + 1
    }
    return text.slice(from, at - 1).trim()
  })
}

test("no shader mixes by a comparison, which some versions of Safari's translator to Metal cannot compile", () => {
  const shares = sources.flatMap(({ text }) => sharesOfMix(text))
  expect(shares).toContain('spread * spread')
  expect(shares.filter((share) => / ([=!<>]=|[<>]) /.test(share) && !/^float\(|\?/.test(share))).toEqual([])
})

test('no style is in a @scope, which Safari 26.0 to 26.3 does not apply to inputs', () => {
  expect(sources.filter(({ text }) => text.includes('@scope')).map(({ path }) => path)).toEqual([])
})
