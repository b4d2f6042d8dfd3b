import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { objectionsInFootlight } from '../scripts/internal-names/footlight.js'
import { objectionsTo } from '../scripts/internal-names/objections.js'
import { keysOfTypes } from '../scripts/internal-names/public-names.js'
import { chooseShortNames } from '../scripts/internal-names/short-names.js'
import { readSources } from '../scripts/import-rules.js'
import { binOf, root } from '../scripts/run.js'
import { listedNames } from '../scripts/shrink/short-members.js'
import { nodesOf } from '../scripts/shrink/syntax.js'

const ADVICE = 'Run `node scripts/list-internal-names.js`.'

function project(files) {
  const folder = mkdtempSync(join(tmpdir(), 'footlight-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
  }
  return folder
}

test('every member that the build shortens is known to the package alone', () => {
  expect(Object.fromEntries(objectionsInFootlight([...listedNames().keys()])), ADVICE).toEqual({})
})

test('the short names differ from each other, and none is a member already', () => {
  const shorts = new Set(listedNames().values())
  expect(shorts.size).toBe(listedNames().size)
  const members = [...readSources(root)].flatMap(([path, text]) =>
    nodesOf(path, text).map(({ property, key }) => (property ?? key)?.name),
  )
  expect(
    members.filter((name) => shorts.has(name)),
    ADVICE,
  ).toEqual([])
})

test('a short name is one that is free, and has a capital if it could be on an actor', () => {
  const source =
    'class Cell { ee = 0; slot = 0 }; class Actor extends Mesh { dormant = 0; touch() { this.stale = this.cell.slot } }'
  const chosen = chooseShortNames(['slot', 'dormant', 'stale'], new Map([['a.ts', source]]), ['et', 'Ee'])
  expect(chosen).toEqual({ slot: 'en', dormant: 'Et', stale: 'En' })
})

test('a name must stay if anything outside the project could know it', () => {
  const safe = ['dozing', 'napping', 'snoring']
  const unsafe = [
    'shown',
    'updateMatrix',
    'innerHTML',
    'quoted',
    'inCode',
    'stored',
    'written',
    'parsed',
    'indexed',
    'unpacked',
    'rented',
  ]
  const folder = project({
    'tsconfig.json': '{ "compilerOptions": { "strict": true, "types": [] }, "include": ["*.ts"] }',
    'node_modules/library/index.d.ts': 'export const thing: { rented: number }',
    'format.ts': 'export interface File { stored: number }',
    'cat.ts': `
      import { thing } from 'library'
      class Cat { ${[...safe, ...unsafe].map((name) => `${name} = 0;`).join(' ')} }
      interface Nap { napping: number; described: number }
      declare const table: Record<string, number>, cat: Cat | undefined
      const nap: Partial<Nap> = { napping: cat?.dozing }, { snoring } = cat!, { unpacked } = table
      export const uses = ['quoted' in cat!, 'self.inCode()', JSON.stringify({ written: 1 }), JSON.parse('').parsed]
      export const more = [table.indexed, thing.rented, (thing as unknown as Nap).described]`,
  })
  const config = join(folder, 'tsconfig.json')
  const options = { folder, config, shown: new Set(['shown']), inMemory: (path) => path === 'cat.ts' }
  expect([...objectionsTo([...safe, ...unsafe, 'described'], options).keys()]).toEqual([...unsafe, 'described'])
})

test('a member is public if an entry leads to its type, however many steps away', () => {
  const folder = project({
    'entries/index.d.ts': `export { Game as Play } from '../game.js'; export * from '../more.js'`,
    'game.d.ts': `
      import type { Base as Root } from './parts.js'
      interface Options { seed: number }
      export declare class Game extends Root { private secret; protected guarded: import('./parts.js').Clock; start(options: Options): void }
      export declare class Unlisted { unlisted: number }`,
    'parts.d.ts':
      'export declare class Base { inherited: 1 }\nexport interface Clock { tick: 1 }\nexport interface Spare { spare: 1 }',
    'more.d.ts': 'export declare const preset: { low: number }',
  })
  expect(keysOfTypes(folder)).toEqual(new Set(['guarded', 'inherited', 'low', 'seed', 'start', 'tick']))
})

test('the published scripts open every stored format, and play and save the example game', () => {
  const tests = ['tests/formats.test', 'tests/heist.test', '--testNamePattern', '^(?!a careful thief)']
  const command = [binOf('vitest'), 'run', '--config', 'tests/shrunk.config.js', '--maxWorkers', '1', ...tests]
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: root, encoding: 'utf8' })
  expect(status, stdout + stderr).toBe(0)
}, 180_000)
