import { rmSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'
import { aliases } from '../../scripts/aliases.ts'

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url))

// A cache serves one server at a time, so runs side by side each have their own.
const cacheDir = path(`../../node_modules/.cache/fixtures-${process.pid}`)
process.on('exit', () => rmSync(cacheDir, { recursive: true, force: true }))

export default defineConfig({
  root: path('.'),
  publicDir: path('../../stories/public'),
  cacheDir,
  logLevel: 'error',
  resolve: { alias: aliases },
  oxc: { jsx: { runtime: 'automatic' } },
  // Finding a dependency late would reload the page in the middle of a test. CommonJS packages must be listed here.
  optimizeDeps: {
    noDiscovery: true,
    include: [
      'react',
      'react/jsx-runtime',
      'react/jsx-dev-runtime',
      'react-dom',
      'react-dom/client',
      'three',
      '@react-three/fiber',
      '@react-three/drei',
      '@react-three/rapier',
      '@react-three/postprocessing',
      'postprocessing',
    ],
  },
  server: { host: '127.0.0.1', strictPort: true, hmr: false, watch: null, forwardConsole: false },
})
