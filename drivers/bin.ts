#!/usr/bin/env node
import { Console } from 'node:console'
import type { LoadBaker } from '../src/cli/bake.js'
import type { LoadEditor } from '../src/cli/edit.js'
import { runCli } from '../src/cli/run-cli.js'

// What a library logs must not get into the JSON.
globalThis.console = new Console(process.stderr)

// A reader such as `head` may leave early. The work goes on without it.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
  })
}

// r3f loads three with `require`, which three warns of, and which the user cannot change.
const printers = process.listeners('warning')
process.removeAllListeners('warning').on('warning', (warning: NodeJS.ErrnoException) => {
  if (warning.code !== 'THREE_CJS_DEPRECATED') for (const print of printers) print(warning)
})

// Only `bake` and `edit` need React.
const loadBaker: LoadBaker = async () => (await import('./bake/bake-level.js')).bakeLevel
const loadEditor: LoadEditor = async () => (await import('./edit/serve-editor.js')).serveEditor

process.exitCode = await runCli(process.argv.slice(2), process.stdout, process.stderr, loadBaker, loadEditor)
