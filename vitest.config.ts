import { defineConfig } from 'vitest/config'
import { aliases } from './scripts/aliases.ts'

export default defineConfig({
  resolve: { alias: aliases },
  test: { include: ['tests/**/*.test.{ts,tsx}'], testTimeout: 60_000, maxWorkers: '100%' },
})
