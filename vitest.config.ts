import { readdirSync, readFileSync } from 'node:fs'
import { defineConfig } from 'vitest/config'
import { aliases } from './scripts/aliases.ts'

/** A test file that has one of these changes or measures what its whole process shares. */
const NEEDS_OWN_PROCESS =
  /\bvi\.(?!fn\b)|vitest-environment|globalThis|fake-indexeddb|DefaultLoadingManager|node:(v8|inspector)|memoryUsage|WeakRef|setConsoleFunction|prototype\b|console\./

const files = readdirSync('tests')
  .filter((name) => /\.test\.tsx?$/.test(name))
  .map((name) => `tests/${name}`)
const alone = files.filter((file) => NEEDS_OWN_PROCESS.test(readFileSync(file, 'utf8')))

export default defineConfig({
  resolve: { alias: aliases },
  test: {
    testTimeout: 60_000,
    maxWorkers: '100%',
    // Loading three, React and the engine afresh takes longer than most files' tests do.
    projects: [
      {
        extends: true,
        test: { name: 'shared', include: files.filter((file) => !alone.includes(file)), isolate: false },
      },
      { extends: true, test: { name: 'alone', include: alone } },
    ],
  },
})
