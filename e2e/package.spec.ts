import { execFile } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from '@playwright/test'
import { serve } from '../drivers/playwright/stories.js'

const APP_PACKAGES = [
  ...['react', 'react-dom', 'three', '@react-three/fiber'],
  ...['vite', 'vitest', 'typescript', '@playwright/test', '@types/react', '@types/react-dom', '@types/node'],
]
const INSTALL = ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund']
const TSCONFIG = {
  compilerOptions: {
    module: 'nodenext',
    jsx: 'react-jsx',
    strict: true,
    skipLibCheck: true,
    types: ['node'],
    outDir: 'out',
  },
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

// In one worker, so that the package is packed once.
test.describe.configure({ mode: 'default', timeout: 300_000 })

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

async function tryInNewApp(footlight: string) {
  const app = join(scratch, 'app')
  cpSync('e2e/app', app, { recursive: true })
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'))
  const versions = Object.fromEntries(APP_PACKAGES.map((name) => [name, packages[`node_modules/${name}`].version]))
  writeFileSync(join(app, 'package.json'), JSON.stringify({ type: 'module', dependencies: { ...versions, footlight } }))
  writeFileSync(join(app, 'tsconfig.json'), JSON.stringify(TSCONFIG))
  await run(app, INSTALL)

  const bin = (name: string) => join(app, 'node_modules/.bin', name)
  expect(readFileSync(join(app, 'node_modules/footlight/dist/entries/index.js'), 'utf8')).toMatch(/^['"]use client['"]/)
  await run(app, [bin('vitest'), 'run'])
  await run(app, [bin('tsc')])
  await convertIn(app)
  const script = `import { play } from './out/play.js'; console.log(String(await play()))`
  expect(await run(app, ['node', '--input-type=module', '--eval', script])).toBe('60\n')

  await run(app, [bin('vite'), 'build'])
  const site = await serve(join(app, 'dist'))
  try {
    expect(await run(app, [bin('playwright'), 'test'], { GAME_URL: site.origin })).toContain('1 passed')
  } finally {
    site.close()
  }
}

test('the packed tarball passes publint and works in a new Vite app', async () => {
  await run(source, [resolve('node_modules/.bin/publint'), '--strict', tarball])
  await tryInNewApp(`file:${tarball}`)
})

test('a git+file install gives the same files as the tarball, and a command that runs', async () => {
  await run(source, ['git', 'init', '--quiet'])
  await run(source, ['git', 'add', '.'])
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false']
  await run(source, ['git', ...identity, 'commit', '--quiet', '--message=Copy'])

  const app = join(scratch, 'git-app')
  mkdirSync(app)
  writeFileSync(join(app, 'package.json'), '{}')
  // As settings, these reach the install that npm runs in its clone too.
  const settings = { npm_config_prefer_offline: 'true', npm_config_audit: 'false' }
  await run(app, [...INSTALL, `git+${pathToFileURL(source).href}`], settings)
  await run(scratch, ['tar', '-xzf', tarball])
  const [installed, packed] = [join(app, 'node_modules/footlight'), join(scratch, 'package')]
  await run(scratch, ['diff', '-r', '--exclude=node_modules', packed, installed])
  await convertIn(app)
})
