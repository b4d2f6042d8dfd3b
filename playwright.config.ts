import { defineConfig, type LaunchOptions } from '@playwright/test'
import { gameConfig, launchOptions } from './drivers/playwright/config.js'
import type { GuardOptions } from './drivers/playwright/guards.js'
import { freePort } from './scripts/free-port.js'

// Workers read this file again; through the environment they agree with the runner.
const port = (process.env.FOOTLIGHT_PORT ??= await freePort())
const baseURL = `http://127.0.0.1:${port}`

/** Tests whose canvases draw by themselves. */
const LIVE = /\b(editor|game|kit|lifetime|sound|storybook)\.spec\.ts|in-a-canvas/

function launchWith(...flags: string[]): LaunchOptions {
  const options = launchOptions()
  // No other machine can be reached, so the guards need only report a request to one.
  options.args?.push('--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost', ...flags)
  return options
}
// Otherwise SwiftShader composites the page too, and compiles the shaders for that in every test. Without it each frame is read back.
const stepped = launchWith('--disable-gpu-compositing')

export default defineConfig<GuardOptions>(gameConfig(), {
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  // A folder per run, so that runs side by side keep their own results.
  outputDir: `test-results/${port}`,
  // Loading a page and linking shaders use one core, which leaves room for a second test.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { baseURL, blockRequests: false },
  projects: [
    { name: 'live', grep: LIVE, use: { launchOptions: launchWith() } },
    { name: 'stepped', grepInvert: LIVE, use: { launchOptions: stepped } },
  ],
  webServer: {
    command: `node e2e/harness/serve.js ${port}`,
    url: baseURL,
    gracefulShutdown: { signal: 'SIGTERM', timeout: 5000 },
  },
})
