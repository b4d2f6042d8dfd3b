import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const entries = fileURLToPath(new URL('entries', import.meta.url))

export default defineConfig({
  resolve: {
    alias: [
      { find: /^footlight$/, replacement: `${entries}/index.ts` },
      { find: /^footlight\/(\w+)$/, replacement: `${entries}/$1.ts` },
    ],
  },
  test: { include: ['tests/**/*.test.{ts,tsx}'], testTimeout: 60_000 },
})
