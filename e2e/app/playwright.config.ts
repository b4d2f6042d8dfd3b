import { defineConfig } from '@playwright/test'
import { gameConfig } from 'footlight/playwright'

export default defineConfig(gameConfig(), { testDir: 'out', testMatch: '*.e2e.js' })
