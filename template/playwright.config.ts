import { defineConfig } from '@playwright/test'
import { gameConfig } from 'footlight/playwright'

export default defineConfig(gameConfig(), { testDir: 'e2e' })
