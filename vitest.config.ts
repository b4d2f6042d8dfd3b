import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'
import { aliases } from './scripts/aliases.ts'

/** A test file that has one of these changes or measures what its whole process shares. Vitest undoes spies after each file. */
const NEEDS_OWN_PROCESS =
  /\bvi\.(?!(fn|spyOn|restoreAllMocks|waitFor|waitUntil)\b)|vitest-environment|globalThis|fake-indexeddb|DefaultLoadingManager|node:(v8|inspector)|memoryUsage|WeakRef|setConsoleFunction|(?<!spyOn\(\w+\.)prototype\b|\bDownload\b/

const files = readdirSync('tests')
  .filter((name) => /\.test\.tsx?$/.test(name))
  .map((name) => `tests/${name}`)
const alone = files.filter((file) => NEEDS_OWN_PROCESS.test(readFileSync(file, 'utf8')))

// Each project would otherwise transform every file again. It lasts one run, because a renamed file would leave it stale.
const transformed = join(tmpdir(), `footlight-modules-${process.pid}`)
process.once('exit', () => rmSync(transformed, { recursive: true, force: true }))

export default defineConfig({
  resolve: { alias: aliases },
  test: {
    testTimeout: 60_000,
    experimental: { fsModuleCache: true, fsModuleCachePath: transformed },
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
