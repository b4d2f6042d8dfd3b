import { existsSync } from 'node:fs'
import { importTs } from './import-ts.js'
import { run, runBin } from './run.js'

const ADVICE = `No Chromium was found, and none could be installed. Do one of these:
  install it with your package manager, such as "sudo apt-get install chromium"
  run "npx playwright install --with-deps chromium"
  set CHROMIUM to the path of a Chromium or Chrome`

/** Tries each way to get a Chromium in turn, and returns its path. */
export async function obtainChromium({ find, download, installPackage, isRoot }) {
  const path = find() ?? (await download()) ?? (isRoot && installPackage() ? find() : undefined)
  if (!path) throw new Error(ADVICE)
  return path
}

async function download() {
  const { chromium } = await import('@playwright/test')
  const path = chromium.executablePath()
  if (!existsSync(path)) runBin('playwright', ['install', '--no-shell', 'chromium'])
  // A download does not bring the system libraries that it needs.
  return existsSync(path) && (process.platform !== 'linux' || run(path, ['--version'])) ? path : undefined
}

function installPackage() {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  return run('apt-get', ['update']) && run('apt-get', ['install', '-y', '--no-install-recommends', 'chromium'], { env })
}

export async function ensureChromium() {
  const { findChromium } = await importTs('drivers/playwright/find-chromium.ts')
  return obtainChromium({ find: findChromium, download, installPackage, isRoot: process.getuid?.() === 0 })
}
