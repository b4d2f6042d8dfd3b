import { defineConfig } from '@playwright/test'
import { gameConfig } from '../drivers/playwright/config.js'

// One worker, because the tests share one app and change its files and packages.
export default defineConfig(gameConfig(), {
  testMatch: '*.spec.ts',
  outputDir: '../test-results/ecosystem',
  fullyParallel: false,
  timeout: 600_000,
  reporter: 'list',
})
