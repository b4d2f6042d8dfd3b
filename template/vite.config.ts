import react from '@vitejs/plugin-react'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Relative addresses, so that the built game runs from any folder of a site.
  base: './',
  plugins: [react()],
  build: {
    // In kilobytes. three alone is over Vite's 500.
    chunkSizeWarningLimit: 2000,
    // Libraries' "use client" lines are for server frameworks.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  test: { include: ['src/**/*.test.{ts,tsx}'], testTimeout: 30_000 },
})
