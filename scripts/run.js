import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))

/** Runs a program in the project's root, with its output shown, and says whether it succeeded. */
export function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options })
  if (error) console.error(`Could not run ${command}: ${error.message}`)
  return status === 0
}

/** The script behind an installed package's command. Unlike node_modules/.bin, it runs on every platform. */
export function binOf(name, command = name) {
  const folder = join(root, 'node_modules', name)
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  return join(folder, typeof bin === 'string' ? bin : bin[command])
}

export function runBin(name, args, { command, env } = {}) {
  return run(process.execPath, [binOf(name, command), ...args], { env: { ...process.env, ...env } })
}

export function fail(message) {
  console.error(message)
  process.exit(1)
}
