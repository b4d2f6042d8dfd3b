import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { compile } from '../../scripts/compile.js'
import { root } from '../../scripts/run.js'
import { BENCH } from './prepare.mjs'

let compiled

/** The package's scripts as they are published. They lie inside the project, so that its dependencies resolve. */
function published() {
  if (compiled) return compiled
  mkdirSync(join(root, '.cache'), { recursive: true })
  const folder = mkdtempSync(join(root, '.cache', 'weighed-'))
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
  if (!compile(folder, ['--noCheck', '--declaration', 'false'])) throw new Error('The package did not compile.')
  return (compiled = folder)
}

/** Builds an app as Vite does for production, and weighs the chunks that load at the start, in KB of 1,000 bytes. */
export async function weigh(input) {
  // Importing TypeScript leaves this at "development", which Vite would obey.
  process.env.NODE_ENV = 'production'
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    root: BENCH,
    resolve: {
      alias: [{ find: /^footlight$/, replacement: join(published(), 'entries/index.js') }],
      dedupe: ['three', 'react', 'react-dom'],
    },
    oxc: { jsx: { runtime: 'automatic' } },
    build: { write: false, rolldownOptions: { input } },
  })
  const first = new Set(output.filter(({ isEntry }) => isEntry))
  for (const { imports } of first)
    for (const name of imports) first.add(output.find(({ fileName }) => fileName === name))
  const bytes = [...first].reduce((sum, { code }) => sum + gzipSync(code).length, 0)
  return { download: bytes / 1000, device: 'a production build' }
}
