import { execFile } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { expect, test } from '@playwright/test'
import { serve } from '../drivers/playwright/stories.js'

const INSTALL = ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund']
/** Compiles the checks of e2e/app for plain Node, which resolves modules more strictly than a bundler. */
const NODE_TSCONFIG = {
  compilerOptions: {
    module: 'nodenext',
    jsx: 'react-jsx',
    strict: true,
    skipLibCheck: true,
    types: ['node'],
    outDir: '../../out',
  },
  files: ['play.tsx', 'built.e2e.ts'],
}

function run(cwd: string, [command, ...args]: string[], env = {}) {
  // The settings that `npm test` hands down are this project's, not the new app's.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package_)/.test(name))
  const options = { cwd, env: { ...Object.fromEntries(inherited), ...env } }
  return test.step(
    [command, ...args].join(' '),
    () =>
      new Promise<string>((done, fail) => {
        execFile(command, args, options, (error, stdout) =>
          error ? fail(new Error(error.message + stdout)) : done(stdout),
        )
      }),
  )
}

let scratch: string
let source: string
let tarball: string

test.describe.configure({ timeout: 300_000 })

// A copy of the working tree, so that changes not yet committed are tested too.
test.beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), 'footlight-package-'))
  source = join(scratch, 'footlight')
  const files = await run('.', ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(source, file))
  const modules = join(source, 'node_modules')
  symlinkSync(resolve('node_modules'), modules)
  const pack = ['npm', 'pack', '--json', '--foreground-scripts=false', '--pack-destination', scratch]
  tarball = join(scratch, JSON.parse(await run(source, pack))[0].filename)
  rmSync(modules)
})

test.afterAll(() => rmSync(scratch, { recursive: true, force: true }))

async function convertIn(app: string) {
  writeFileSync(join(app, 'sail.obj'), 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n')
  expect(await run(app, [join(app, 'node_modules/.bin/footlight'), 'convert', 'sail.obj', 'sail.glb'])).toContain(
    'sail.glb',
  )
}

async function expectMappedStack(app: string) {
  const script = `import { createEngine } from 'footlight/core'
    try { createEngine().actor('ghost') } catch (error) { console.log(error.stack) }`
  const stack = await run(app, ['node', '--enable-source-maps', '--input-type=module', '--eval', script])
  const [, file, line, column] = /footlight[\\/](src\S+\.ts):(\d+):(\d+)/.exec(stack)!
  const text = readFileSync(join(source, file), 'utf8').split('\n')[Number(line) - 1]
  expect(text.slice(Number(column) - 1)).toMatch(/^new Error\(`There is no actor/)
}

/** Runs the packed `create`, and installs the game with the versions of our own lockfile. */
async function createGame() {
  const [home, app] = [join(scratch, 'creator'), join(scratch, 'app')]
  mkdirSync(home)
  await run(home, ['tar', '-xzf', tarball])
  symlinkSync(resolve('node_modules'), join(home, 'node_modules'))
  expect(await run(scratch, ['node', join(home, 'package/dist/drivers/bin.js'), 'create', 'app'])).toContain('cd app')
  expect(readFileSync(join(app, '.gitignore'), 'utf8')).toContain('node_modules')
  // npm drops from the lockfile whatever the game does not depend on.
  for (const file of ['package-lock.json', '.npmrc']) cpSync(file, join(app, file))
  await run(app, INSTALL)
  await run(app, ['diff', '-r', '--exclude=node_modules', join(home, 'package'), 'node_modules/footlight'])
  return app
}

test('the packed tarball passes publint, and creates a game that passes its tests', async () => {
  await run(source, [resolve('node_modules/.bin/publint'), '--strict', tarball])
  const app = await createGame()
  const bin = (name: string) => join(app, 'node_modules/.bin', name)
  expect(readFileSync(join(app, 'node_modules/footlight/dist/entries/index.js'), 'utf8')).toMatch(/^['"]use client['"]/)
  await convertIn(app)
  await expectMappedStack(app)

  const checks = join(app, 'src/checks')
  cpSync('e2e/app', checks, { recursive: true })
  writeFileSync(join(checks, 'tsconfig.json'), JSON.stringify(NODE_TSCONFIG))
  await run(checks, [bin('tsc')])
  const script = `import { play } from './out/play.js'; console.log(String(await play()))`
  expect(await run(app, ['node', '--input-type=module', '--eval', script])).toBe('60\n')

  await run(app, ['npm', 'run', 'build'])
  cpSync(join(checks, 'built.e2e.ts'), join(app, 'e2e/built.spec.ts'))
  const site = await serve(app)
  try {
    const env = { GAME_URL: `${site.origin}/dist/`, NO_COLOR: '1', FORCE_COLOR: '0' }
    if (test.info().config.updateSnapshots !== 'none') {
      await run(app, ['npm', 'run', 'baselines'], env)
      cpSync(join(app, 'e2e/baselines'), 'template/e2e/baselines', { recursive: true })
    }
    const report = await run(app, ['npm', 'test'], env)
    expect(report).toMatch(/Tests +2 passed/)
    expect(report).toMatch(/^ +2 passed/m)
  } finally {
    site.close()
  }
})
