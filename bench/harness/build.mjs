import { build } from 'vite'
import { importTs } from '../../scripts/import-ts.js'
import { BENCH } from './prepare.mjs'

/** Builds contenders for production. `entries` maps each output's name, without `.mjs`, to its source file. */
export async function buildContenders(entries, outDir, { node }) {
  if (Object.keys(entries).length === 0) return
  const { aliases } = await importTs('scripts/aliases.ts')
  // Importing TypeScript leaves this at "development", which Vite would obey.
  process.env.NODE_ENV = 'production'
  await build({
    configFile: false,
    root: BENCH,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    resolve: { alias: aliases, dedupe: ['three', 'react', 'react-dom'] },
    oxc: { jsx: { runtime: 'automatic' } },
    ssr: { noExternal: true },
    build: {
      outDir,
      ssr: node,
      target: 'es2022',
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: {
        input: entries,
        preserveEntrySignatures: 'strict',
        output: { entryFileNames: '[name].mjs', chunkFileNames: 'chunks/[name]-[hash].mjs' },
      },
    },
  })
}
