import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { mkdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const BENCH = fileURLToPath(new URL('..', import.meta.url))
const ROOT = join(BENCH, '..')
export const RESULTS = join(BENCH, 'results')

/** Installs the project's packages and the peers if any is missing, and makes the results folder. */
export async function prepare() {
  for (const folder of [ROOT, BENCH]) {
    const { dependencies, devDependencies } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'))
    const names = Object.keys({ ...dependencies, ...devDependencies })
    if (names.every((name) => existsSync(join(folder, 'node_modules', name)))) continue
    execSync('npm install --no-audit --no-fund', { cwd: folder, stdio: 'inherit' })
  }
  await mkdir(RESULTS, { recursive: true })
}
