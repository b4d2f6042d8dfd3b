// Runs before anything is installed, so it imports only Node's own modules.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from './run.js'

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))

/** Whether every package of the lock file is installed at its locked version. */
export function isInstalled(folder) {
  return Object.entries(readJson(join(folder, 'package-lock.json')).packages).every(([path, { version, optional }]) => {
    if (path === '') return true
    const manifest = join(folder, path, 'package.json')
    // Optional packages are mostly binaries for other platforms.
    return existsSync(manifest) ? readJson(manifest).version === version : Boolean(optional)
  })
}

export function isSupportedNode(version) {
  const [major, minor] = version.split('.').map(Number)
  return (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22
}

export function ensureInstalled() {
  if (!isSupportedNode(process.versions.node)) {
    throw new Error(`Footlight needs Node 20.19 or 22.12 and later. This is ${process.versions.node}.`)
  }
  if (isInstalled(root)) return
  console.log('Installing packages…')
  // No dependency needs its install script, and our own would stop at a type error before any test had run.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']
  if (!run('npm', args, { shell: process.platform === 'win32' }))
    throw new Error('"npm ci" failed. Its message is above.')
}
