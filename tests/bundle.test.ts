import * as footlight from 'footlight'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { aliases } from '../scripts/aliases.js'

/** The chunks of a game that exports these names. */
async function chunksOf(source, absent = []) {
  const folder = mkdtempSync(join(tmpdir(), 'footlight-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'game.js'), source)
  writeFileSync(join(folder, 'absent.js'), 'export default {}')
  const stubs = absent.map((find) => ({ find, replacement: join(folder, 'absent.js') }))
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: [...aliases, ...stubs] },
    build: {
      write: false,
      minify: false,
      rolldownOptions: { input: join(folder, 'game.js'), preserveEntrySignatures: 'strict' },
    },
  })
  return output
}

const filesOf = (chunks) => chunks.flatMap((chunk) => chunk.moduleIds ?? []).join('\n')
const shipped = async (source) => filesOf(await chunksOf(source))

/** The chunks that a page fetches before it runs. */
function atStart(chunks) {
  const first = new Set(chunks.filter((chunk) => chunk.isEntry))
  for (const { imports } of first)
    for (const name of imports) first.add(chunks.find(({ fileName }) => fileName === name))
  return [...first]
}

test('a game that imports neither physics nor a navmesh ships no Rapier or Recast', async () => {
  const names = Object.keys(footlight).filter((name) => !['Level', 'World'].includes(name))
  expect(await shipped(`export { ${names.join()} } from 'footlight'`)).not.toMatch(
    /rapier|src\/physics|recast|navigation\/mesh/,
  )
  expect(await shipped(`export { Physics } from 'footlight/physics'`)).toMatch(/rapier3d/)
})

test('a game with levels needs no optional peer, and fetches a subsystem only when a level uses it', async () => {
  const chunks = await chunksOf(`export { Game, Level } from 'footlight'`)
  expect(filesOf(chunks)).not.toMatch(
    /node_modules\/(@dimforge|@react-three\/(rapier|drei|postprocessing)|postprocessing)/,
  )
  const subsystems = /recast|parse-xml|src\/(physics|navigation|audio|effects|camera|lighting\/lightmap)\/.*/g
  expect(filesOf(atStart(chunks)).match(subsystems)).toBeNull()
  expect(filesOf(chunks)).toMatch(/recast-navigation/)
})

test('a navmesh ships Recast and no Rapier', async () => {
  const files = await shipped(`export { NavMesh } from 'footlight/navmesh'`)
  expect(files).toMatch(/recast-navigation/)
  expect(files).not.toMatch(/rapier/)
})

test('a lit box ships no sound, picking, cameras, controls or tools, and starts without what only props and calls need', async () => {
  const chunks = await chunksOf(`export { Actor, Game, Light } from 'footlight'`)
  const files = filesOf(chunks)
  const later =
    /shadows\/(atlas|casters|sun-shadow)\.ts|stencil-shadows|SunLight\.js|reflection\/mirror|persistence\/(load|capture)|animation\/playback\.ts|skinned-part|assets\/image|projector\/slides|lighting\/(clusters|budget)|journal-(player|writer)|react-outline|hooks\/centre-aim|lighting\/flame|projector\/projection|persistence\/saves/g
  expect(files.match(later)).toHaveLength(21)
  expect(filesOf(atStart(chunks)).match(later)).toBeNull()
  expect(files).toMatch(/src\/lighting/)
  expect(files.match(/src\/(audio|picking|camera|controls|diagnostics)\/.*|three-mesh-bvh/g)).toBeNull()
})

/** In KB gzipped. */
const DOWNLOAD_CEILING = 35

test(`a lit box downloads at most ${DOWNLOAD_CEILING} KB more than on bare r3f`, () => {
  // A process of its own, since a production build needs another NODE_ENV.
  const script = `
    import { weigh } from './bench/harness/download.mjs'
    const size = async (name) => (await weigh(process.cwd() + '/bench/contenders/size/' + name)).download
    console.log((await size('footlight.jsx')) - (await size('r3f.jsx')))`
  const extra = Number(execFileSync(process.execPath, ['--input-type=module', '--eval', script], { encoding: 'utf8' }))
  expect(extra).toBeGreaterThan(0)
  expect(extra).toBeLessThanOrEqual(DOWNLOAD_CEILING)
})

test('a game with the inspector builds where Vite has put an empty module for drei', async () => {
  const chunks = await chunksOf(`export { Inspector } from 'footlight/editor'`, ['@react-three/drei'])
  expect(filesOf(chunks)).toMatch(/editor\/inspector/)
})
