import { defineConfig } from '@playwright/test'
import { gameConfig, launchOptions } from './drivers/playwright/config.js'
import { freePort } from './scripts/free-port.js'

// Workers read this file again; through the environment they agree with the runner.
const port = (process.env.FOOTLIGHT_PORT ??= await freePort())
const baseURL = `http://127.0.0.1:${port}`

/** Tests whose canvases draw by themselves. */
const LIVE = /\b(editor|game|kit|lifetime|sound|storybook)\.spec\.ts|in-a-canvas/
// Otherwise SwiftShader composites the page too, and compiles the shaders for that in every test. Without it each frame is read back.
const stepped = launchOptions()
stepped.args?.push('--disable-gpu-compositing')

export default defineConfig(gameConfig(), {
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  // A folder per run, so that runs side by side keep their own results.
  outputDir: `test-results/${port}`,
  // Loading a page and linking shaders use one core, which leaves room for a second test.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { baseURL },
  projects: [
    { name: 'live', grep: LIVE },
    { name: 'stepped', grepInvert: LIVE, use: { launchOptions: stepped } },
  ],
  webServer: {
    command: `node e2e/harness/serve.js ${port}`,
    url: baseURL,
    gracefulShutdown: { signal: 'SIGTERM', timeout: 5000 },
  },
})
