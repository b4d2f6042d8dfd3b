import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'
import { aliases } from '../../scripts/aliases.ts'

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url))

export default defineConfig({
  root: path('.'),
  publicDir: path('../../stories/public'),
  logLevel: 'error',
  resolve: { alias: aliases },
  oxc: { jsx: { runtime: 'automatic' } },
  preview: { host: '127.0.0.1', strictPort: true },
})
