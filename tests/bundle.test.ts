import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { aliases } from '../scripts/aliases.js'

/** The source files that end up in a game that exports these names. */
async function shipped(source) {
  const folder = mkdtempSync(join(tmpdir(), 'footlight-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'game.js'), source)
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: aliases },
    build: {
      write: false,
      minify: false,
      rolldownOptions: { input: join(folder, 'game.js'), preserveEntrySignatures: 'strict' },
    },
  })
  return output.flatMap((chunk) => chunk.moduleIds ?? []).join('\n')
}

test('a game that imports neither physics nor a navmesh ships no Rapier or Recast', async () => {
  expect(await shipped(`export * from 'footlight'`)).not.toMatch(/rapier|src\/physics|recast|navigation\/mesh/)
  expect(await shipped(`export { Physics } from 'footlight/physics'`)).toMatch(/rapier3d/)
})

test('a navmesh ships Recast and no Rapier', async () => {
  const files = await shipped(`export { NavMesh } from 'footlight/navmesh'`)
  expect(files).toMatch(/recast-navigation/)
  expect(files).not.toMatch(/rapier/)
})

test('a lit box ships no sound, picking, cameras or controls', async () => {
  const files = await shipped(`export { Actor, Game, Light } from 'footlight'`)
  expect(files).toMatch(/src\/lighting/)
  expect(files.match(/src\/(audio|picking|camera|controls)\/.*|three-mesh-bvh/g)).toBeNull()
})
