import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createCommand } from '../src/cli/create.js'
import { packageName } from '../src/cli/create/manifest.js'
import { writeFolder } from '../src/cli/create/write-folder.js'
import { Terminal } from '../src/cli/terminal.js'
import { filesIn, footlight, scratch } from './cli.js'

const BUILT = {
  'dist/empty.js': '',
  'dist/block.js': 'x'.repeat(512),
  [`dist/${'deep/'.repeat(24)}é.js`]: 'export {}',
}

/** Footlight's real manifest and template beside a tiny build, and its `create`. */
function installed() {
  const root = scratch({ ...BUILT, 'src/unpacked.ts': '' })
  for (const name of ['package.json', 'README.md', 'LICENSE', 'template']) cpSync(name, root(name), { recursive: true })
  async function create(dir) {
    const result = { out: '', err: '' }
    const stream = (name) => ({ write: (text) => (result[name] += text) })
    const ok = await createCommand(root()).run([dir], new Map(), new Terminal(stream('out'), stream('err')))
    return { ok, ...result }
  }
  return { root, create }
}

test('a new game is the template, with a manifest and the next steps', async () => {
  const at = scratch()
  const { ok, out, err } = await installed().create(at("games/Zoë's Game"))
  expect([ok, err]).toEqual([true, ''])
  expect(out).toContain(`cd '${at('games')}/Zoë'\\''s Game'\n  npm install\n  npm start`)
  expect(readdirSync(at('games'))).toEqual(["Zoë's Game"])

  const game = (name = '') => at(`games/Zoë's Game/${name}`)
  const { name, dependencies, devDependencies } = JSON.parse(readFileSync(game('package.json'), 'utf8'))
  expect(name).toBe('zoes-game')
  const added = ['.gitignore', 'tsconfig.json', 'package.json', dependencies.footlight.replace('file:', '')]
  const copied = filesIn('template').filter((path) => !['gitignore', 'tsconfig.game.json'].includes(path))
  expect(new Set(filesIn(game()))).toEqual(new Set([...copied, ...added]))
  for (const path of copied) expect(readFileSync(game(path)).equals(readFileSync(`template/${path}`)), path).toBe(true)

  const sources = copied.filter((path) => /\.tsx?$/.test(path)).map((path) => readFileSync(game(path), 'utf8'))
  const imported = [...sources.join('\n').matchAll(/^import [^']*'((?:@[\w-]+\/)?[\w-]+)/gm)].map((match) => match[1])
  expect(imported).toContain('footlight')
  expect(imported.filter((each) => !(each in { ...dependencies, ...devDependencies }))).toEqual([])
})

test.each(['vite.config.ts', '.storybook/main.ts'])("a new game's %s leaves room for physics in one chunk", (file) => {
  const [, limit] = /chunkSizeWarningLimit: (\d+)/.exec(readFileSync(`template/${file}`, 'utf8'))
  const rapier = statSync('node_modules/@dimforge/rapier3d-compat/rapier.mjs').size / 1000
  // In kilobytes: React, three, r3f and Footlight with its physics, levels and navmesh.
  const rest = 1600
  expect(Number(limit)).toBeGreaterThan(rapier + rest)
})

test('tar unpacks the vendored Footlight to the package that ran', async () => {
  const [{ root, create }, at] = [installed(), scratch()]
  await create(at('game'))
  execFileSync('tar', ['-xzf', at(`game/vendor/${readdirSync(at('game/vendor'))[0]}`), '-C', at()])
  const paths = filesIn(root()).filter((path) => !path.startsWith('src/'))
  expect(filesIn(at('package'))).toEqual(paths)
  for (const path of paths)
    expect(readFileSync(at(`package/${path}`)).equals(readFileSync(root(path))), path).toBe(true)
})

test('a folder with only a repository in it is filled in place', async () => {
  const at = scratch({ '.git/HEAD': 'mine' })
  const { ino } = statSync(at())
  expect((await installed().create(at())).ok).toBe(true)
  expect(statSync(at()).ino).toBe(ino)
  expect(readdirSync(at()).filter((name) => name.startsWith('.'))).toEqual(['.git', '.gitignore', '.storybook'])
  expect(readFileSync(at('.git/HEAD'), 'utf8')).toBe('mine')
})

test.each([
  ['', 'it is not empty, since it holds "notes.txt". Name a new folder, or an empty one.'],
  ['notes.txt', 'a part of the path is a file, not a folder.'],
  ['notes.txt/game', 'a part of the path is a file, not a folder.'],
])('"%s" is refused, and nothing is written', async (dir, reason) => {
  const at = scratch({ 'notes.txt': 'mine' })
  const err = `Could not create a game in "${at(dir)}": ${reason}\n`
  expect(await installed().create(at(dir))).toEqual({ ok: false, out: '', err })
  expect(readdirSync(at())).toEqual(['notes.txt'])
})

test('a clone that is not built says so', async () => {
  const [{ root, create }, at] = [installed(), scratch()]
  rmSync(root('dist'), { recursive: true })
  expect((await create(at('game'))).err).toContain('Run "npm run build"')
  expect(existsSync(at('game'))).toBe(false)
})

test.each(['', 'game', 'new/er/game'])('a write to "%s" that fails half way leaves nothing', async (dir) => {
  const at = scratch()
  const clashing = new Map(['src/a', 'src/a/b'].map((path) => [path, new Uint8Array(1)]))
  await expect(writeFolder(at(dir), clashing)).rejects.toThrow(/EEXIST|ENOTDIR/)
  expect(readdirSync(at())).toEqual([])
})

test('any folder gives a name that npm takes', () => {
  const folders = ['My Game 2', '.hidden', '遊戲', 'node_modules', 'http', 'Footlight']
  const names = ['my-game-2', 'hidden', 'game', 'node-modules', 'http-game', 'footlight-game']
  expect(folders.map(packageName)).toEqual(names)
  const anyText = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ minLength: 300, maxLength: 600 }))
  const valid = (folder) => /^[a-z\d][a-z\d-]{0,213}$/.test(packageName(folder))
  fc.assert(fc.property(anyText, valid), { seed: 1 })
})

test('the command asks for its folder', async () => {
  expect(await footlight('create')).toMatchObject({ code: 2, err: expect.stringContaining('create needs DIR') })
})
