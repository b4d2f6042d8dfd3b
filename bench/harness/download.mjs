import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { importTs } from '../../scripts/import-ts.js'
import { BENCH } from './prepare.mjs'

/** Builds an app as Vite does for production, and weighs the chunks that load at the start, in KB of 1,000 bytes. */
export async function weigh(input) {
  const { aliases } = await importTs('scripts/aliases.ts')
  // Importing TypeScript leaves this at "development", which Vite would obey.
  process.env.NODE_ENV = 'production'
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    root: BENCH,
    resolve: { alias: aliases, dedupe: ['three', 'react', 'react-dom'] },
    oxc: { jsx: { runtime: 'automatic' } },
    build: { write: false, rolldownOptions: { input } },
  })
  const first = new Set(output.filter(({ isEntry }) => isEntry))
  for (const { imports } of first)
    for (const name of imports) first.add(output.find(({ fileName }) => fileName === name))
  const bytes = [...first].reduce((sum, { code }) => sum + gzipSync(code).length, 0)
  return { download: bytes / 1000, device: 'a production build' }
}
