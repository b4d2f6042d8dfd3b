import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from '@playwright/test'
import { copySource, HOME, pack, run, TARBALL } from './app.js'

test('a git+file install gives the same files as the tarball, and a command that runs', async () => {
  await pack()
  const source = await copySource('repository')
  await run(['git', 'init', '--quiet'], source)
  await run(['git', 'add', '.'], source)
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false']
  await run(['git', ...identity, 'commit', '--quiet', '--message=Copy'], source)

  const app = join(HOME, 'git-app')
  rmSync(app, { recursive: true, force: true })
  mkdirSync(app)
  writeFileSync(join(app, 'package.json'), '{}')
  // As settings, these reach the install that npm runs in its clone too.
  const settings = { npm_config_prefer_offline: 'true', npm_config_audit: 'false' }
  await run(['npm', 'install', '--no-fund', `git+${pathToFileURL(source).href}`], app, settings)
  await run(['tar', '-xzf', TARBALL], app)
  await run(['diff', '-r', '--exclude=node_modules', 'package', 'node_modules/footlight'], app)

  writeFileSync(join(app, 'sail.obj'), 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n')
  const command = join(app, 'node_modules/.bin/footlight')
  expect(await run([command, 'convert', 'sail.obj', 'sail.glb'], app)).toContain('sail.glb')
})
