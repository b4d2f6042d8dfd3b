import { spawn } from 'node:child_process'
import { closeSync, openSync, readFileSync } from 'node:fs'
import { root } from './run.js'

/** Starts Node with its output held back in `log`. The function returned waits, shows the output and says whether it succeeded. */
export function startNode(args, log, env = {}) {
  // A pipe would fill up while this process is blocked on another program.
  const output = openSync(log, 'w')
  const child = spawn(process.execPath, args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: ['ignore', output, output],
  })
  closeSync(output)
  process.on('exit', () => child.kill())
  const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve))
  return async () => {
    const status = await ended
    process.stdout.write(readFileSync(log))
    return status === 0
  }
}
