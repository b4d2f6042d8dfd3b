import react from '@vitejs/plugin-react'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Relative addresses, so that the built game runs from any folder of a site.
  base: './',
  plugins: [react()],
  server: { watch: { ignored: ['**/storybook-static/**', '**/test-results/**'] } },
  build: {
    // In kilobytes. three alone is over Vite's 500, and physics adds 2,400, most of it Rapier's WASM.
    chunkSizeWarningLimit: 4500,
    // Libraries' "use client" lines are for server frameworks.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  test: {
    include: ['src/**/*.test.{ts,tsx}'],
    testTimeout: 30_000,
    // In Node, r3f loads three with `require`, and three warns of it.
    execArgv: ['--disable-warning=THREE_CJS_DEPRECATED'],
  },
})
