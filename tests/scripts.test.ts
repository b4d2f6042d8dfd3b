import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { findChromium } from '../drivers/playwright/find-chromium.js'
import { obtainChromium } from '../scripts/chromium.js'
import { isInstalled, isSupportedNode } from '../scripts/install.js'
import { planTests, STAGES, tally } from '../scripts/test-plan.js'

function folderOf(files: Record<string, object>) {
  const folder = mkdtempSync(join(tmpdir(), 'footlight-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), JSON.stringify(data), { mode: 0o755 })
  }
  return folder
}

test('a missing or stale package calls for an install, and a missing optional one does not', () => {
  const packages = { '': {}, 'node_modules/a': { version: '2.0.0' }, 'node_modules/b': { optional: true } }
  const lock = { 'package-lock.json': { packages } }
  expect(isInstalled(folderOf(lock))).toBe(false)
  expect(isInstalled(folderOf({ ...lock, 'node_modules/a/package.json': { version: '1.0.0' } }))).toBe(false)
  expect(isInstalled(folderOf({ ...lock, 'node_modules/a/package.json': { version: '2.0.0' } }))).toBe(true)
})

test('the lock file works with any registry', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toContain('"resolved"')
})

test('a Node that Vite refuses is refused up front', () => {
  const versions = ['18.20.0', '20.18.3', '20.19.0', '21.7.0', '22.11.0', '22.12.0', '24.0.0']
  expect(versions.filter(isSupportedNode)).toEqual(['20.19.0', '22.12.0', '24.0.0'])
})

test('CHROMIUM wins over PATH, and a wrong one is an error', () => {
  const folder = folderOf({ 'a/google-chrome': {}, 'b/chromium': {}, 'c/mine': {} })
  const PATH = [join(folder, 'a'), join(folder, 'b')].join(delimiter)
  expect(findChromium({ PATH })).toBe(join(folder, 'b/chromium'))
  expect(findChromium({ PATH, CHROMIUM: join(folder, 'c/mine') })).toBe(join(folder, 'c/mine'))
  expect(findChromium({ PATH, CHROMIUM: 'google-chrome' })).toBe(join(folder, 'a/google-chrome'))
  expect(findChromium({ PATH: folder })).toBeUndefined()
  expect(() => findChromium({ PATH, CHROMIUM: folder })).toThrow('is not a program')
})

test.each([
  [{ present: true, isRoot: true }, [], 'system'],
  [{ downloads: true, isRoot: true }, ['download'], 'downloaded'],
  [{ isRoot: true }, ['download', 'package'], 'system'],
  [{ isRoot: false }, ['download'], 'apt-get install chromium'],
])('a machine with %o tries %o for Chromium', async (machine: Record<string, boolean>, expected, outcome) => {
  const tried: string[] = []
  const result = await obtainChromium({
    isRoot: machine.isRoot,
    find: () => (machine.present || tried.includes('package') ? 'system' : undefined),
    download: () => (tried.push('download') && machine.downloads ? 'downloaded' : undefined),
    installPackage: () => tried.push('package'),
  }).catch(String)
  expect(tried).toEqual(expected)
  expect(result).toContain(outcome)
})

test('arguments choose stages and shards', () => {
  expect(planTests([]).stages).toEqual(STAGES)
  expect(planTests(['unit', 'lint']).stages).toEqual(['lint', 'unit'])
  expect(planTests(['--shard=1/3']).stages).toEqual(STAGES)
  expect(planTests(['--shard', '2/3'])).toEqual({ shard: '2/3', stages: ['unit', 'browser'] })
  expect(() => planTests(['lnit'])).toThrow('no stage "lnit"')
  expect(() => planTests(['--shard=4/3'])).toThrow('--shard=2/3')
})

test('a runner that crashes is a failure even when no test failed', () => {
  expect(tally(false, { passed: 7, failed: 0 })).toEqual({ passed: 7, failed: 1 })
  expect(tally(false, { passed: 7, failed: 3 })).toEqual({ passed: 7, failed: 3 })
  expect(tally(false)).toEqual({ passed: 0, failed: 1 })
  expect(tally(true)).toEqual({ passed: 1, failed: 0 })
})
