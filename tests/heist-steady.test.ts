import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { aliases } from '../scripts/aliases.js'

/**
 * Bytes in a frame: of numbers that V8 boxes in our functions, and of all that anything allocates. Node 20 has 580 and 4,570,
 * and Node 24 has 550 and 4,060. Node 22 inlines less, and has 800 and 5,030.
 */
const [MOST_BOXED, MOST_IN_ALL] = process.versions.node.startsWith('22.') ? [950, 5400] : [700, 4900]

test('a frame in which the player walks and looks round allocates few bytes', { timeout: 300_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), 'footlight-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction')
  // Vitest's own modules reach each other through getters, and V8 optimises those differently from a game's bundle.
  await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: aliases },
    oxc: { jsx: { runtime: 'automatic', development: false } },
    build: {
      ssr: 'tests/steady-play.tsx',
      outDir: join(folder, 'game'),
      target: 'es2022',
      rolldownOptions: { output: { entryFileNames: 'play.mjs', chunkFileNames: '[name]-[hash].mjs' } },
    },
  })
  // Compiling on the main thread makes what is optimised, and when, the same however busy the machine is.
  // Maglev, which boxes more, would only put off the last tier.
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--no-concurrent-recompilation', '--no-maglev', join(folder, 'game/play.mjs')],
    { env: { ...process.env, NODE_ENV: 'production' } },
  )
  const { all, boxed, boxedBy, paused, speed } = JSON.parse(stdout)
  expect({ paused, speed }).toEqual({ paused: false, speed: expect.closeTo(2.6, 1) })
  expect(boxed, JSON.stringify(boxedBy)).toBeLessThan(MOST_BOXED)
  expect(all).toBeLessThan(MOST_IN_ALL)
  // It would have seen them: each frame gives its tasks a time.
  expect(boxed).toBeGreaterThan(0)
})
