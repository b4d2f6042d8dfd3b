import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { parseSync } from 'oxc-parser'
import { expect, test } from 'vitest'

const SOURCE = 'examples/heist/src'
const read = (path: string) => readFileSync(path, 'utf8')

test('the example game imports only its own files, public entries, React and three', () => {
  const entries = Object.keys(JSON.parse(read('package.json')).exports).map((entry) => `footlight${entry.slice(1)}`)
  const allowed = [...entries, 'react', 'react-dom/client', 'three']
  const imports = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .flatMap((name) => {
      const path = join(SOURCE, name)
      const { staticImports, staticExports, dynamicImports } = parseSync(path, read(path)).module
      expect(dynamicImports).toEqual([])
      return [...staticImports, ...staticExports.flatMap((statement) => statement.entries)].flatMap(
        ({ moduleRequest }) => (moduleRequest ? [{ path, from: moduleRequest.value }] : []),
      )
    })
  expect(imports.map(({ from }) => from)).toContain('footlight/physics')
  const strays = imports.filter(({ path, from }) =>
    from.startsWith('.') ? relative(SOURCE, join(dirname(path), from)).startsWith('..') : !allowed.includes(from),
  )
  expect(strays).toEqual([])
})
