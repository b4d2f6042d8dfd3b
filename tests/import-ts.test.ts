import { readdirSync, readFileSync } from 'node:fs'
import { parseSync } from 'oxc-parser'
import { expect, test } from 'vitest'

const scripts = ['scripts', 'bench/harness'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.m?js$/.test(name))
    .map((name) => `${folder}/${name}`),
)

// tsc does not read these files, and `npm test` does not run them all.
test('every name that a script takes from a TypeScript file is exported there', () => {
  const taken = scripts.flatMap((script) => [
    ...readFileSync(script, 'utf8').matchAll(/const \{ (.+) \} = await importTs\('(.+)'\)/g),
  ])
  expect(taken.length).toBeGreaterThan(0)
  for (const [, names, path] of taken) {
    const { staticExports } = parseSync(path, readFileSync(path, 'utf8')).module
    const offered = staticExports.flatMap(({ entries }) => entries.map(({ exportName }) => exportName.name))
    expect(offered, path).toEqual(expect.arrayContaining(names.split(', ')))
  }
})
