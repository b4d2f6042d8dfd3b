// Bundles the fixtures and serves them. A page then loads a few files and not a few hundred, which saves seconds a test.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build, preview } from 'vite'

// StrictMode and React's warnings exist only in development.
process.env.NODE_ENV = 'development'

const outDir = mkdtempSync(join(tmpdir(), 'footlight-fixtures-'))
process.on('exit', () => rmSync(outDir, { recursive: true, force: true }))

const config = () => ({
  configFile: fileURLToPath(new URL('vite.config.ts', import.meta.url)),
  mode: 'development',
  build: { outDir, minify: false, reportCompressedSize: false },
  // Nothing changes during a run, so a browser may keep the scripts and their compiled code.
  preview: { port: Number(process.argv[2]), headers: { 'Cache-Control': 'max-age=3600' } },
})
await build(config())
await preview(config())
