import { PNG } from 'pngjs'
import { serveFiles } from './harness/files.js'
import { keepLedger } from './harness/gl-ledger.js'
import { expect, openFixture, rerender, test } from './harness/index.js'
import { takeNotes } from './harness/notes.js'
import { countPixels, covered, differing, draw } from './harness/pixels.js'

/** An instance's vertices are rounded in another order than a mesh's, which moves a few pixels on edges. */
const EDGE_PIXELS = 8

test('actors give the same picture as plain meshes', async ({ page }, info) => {
  await serveFiles(page)
  const game = await openFixture(page, 'actors', 'Gallery')
  const compare = async (scene: string) => {
    const pictures: PNG[] = []
    for (const plain of [true, false]) {
      await rerender(page, { scene, plain })
      await expect
        .poll(() => game.evaluate((engine, name) => engine.scene.getObjectByName(name)?.visible, scene + plain))
        .toBe(true)
      pictures.push(await draw(game))
      await info.attach(`${scene} ${plain ? 'plain' : 'actors'}`, {
        body: PNG.sync.write(pictures.at(-1)!),
        contentType: 'image/png',
      })
    }
    expect(covered(pictures[0]), scene).toBeGreaterThan(1000)
    expect.soft(differing(pictures[0], pictures[1]), scene).toBeLessThanOrEqual(EDGE_PIXELS)
    return pictures[1]
  }
  for (const scene of ['shapes', 'transforms', 'transparent', 'model', 'textures', 'copies']) await compare(scene)

  await test.step('a caster behind the camera keeps its shadow', async () => {
    const wall = await compare('caster behind the camera')
    expect(countPixels(wall, (red, _g, _b, alpha) => alpha > 0 && red < 128)).toBeGreaterThan(500)
  })

  await test.step("an instance is drawn when its batch's origin is out of view", async () => {
    await game.evaluate((engine) => void (engine.camera.position.x = 1000))
    await compare('far from the origin')
  })
})

test('clicks reach the actor, the model or the copy under the pointer', async ({ page }) => {
  await serveFiles(page)
  const game = await openFixture(page, 'actors', 'Targets')
  const click = async (y: number, ...xs: number[]) => {
    for (const x of xs) await page.mouse.click(120 + x * 20, 80 - y * 20)
    return takeNotes(page)
  }
  await game.step()
  // As with any mesh in r3f, an invisible one is still hit, and can serve as a hit box.
  expect(await click(2, -4, -2, 0, 2, 4)).toEqual(['static', 'moving', 'twin', 'model', 'hidden'])
  expect(await click(-2, -4, 0, 1, 2)).toEqual(['copy 1502', 'copy 1500', 'missed', 'copy 1499'])

  await game.evaluate((engine) => void (engine.actor('moving').position.y = 0))
  await game.step()
  expect([...(await click(2, -2)), ...(await click(0, -2))]).toEqual(['missed', 'moving'])
})

test('a missing model or texture logs its URL and shows the placeholder', async ({ page, guards }) => {
  guards.allow('/files/missing.')
  await serveFiles(page)
  const game = await openFixture(page, 'actors', 'Single')
  for (const [url, actor] of [
    ['/files/missing.glb', { model: '/files/missing.glb' }],
    ['/files/missing.png', { shape: 'sphere', material: { normalMap: '/files/missing.png' } }],
  ] as const) {
    await rerender(page, { actor })
    const picture = await draw(game)
    expect(countPixels(picture, (r, g, b) => r > 200 && g < 50 && b > 180)).toBeGreaterThan(covered(picture) / 4)
    expect(await game.evaluate((engine) => engine.log.entries.at(-1)!.message)).toMatch(new RegExp(`${url}.*404`))
  }
})

test('respawning an actor after the last of its kind was removed links no program', async ({ page }) => {
  await serveFiles(page)
  await page.addInitScript(keepLedger)
  const game = await openFixture(page, 'actors', 'Single')
  const links = async (actor?: object) => {
    const before = await page.evaluate(() => window.ledger.links)
    await rerender(page, { actor })
    await draw(game)
    return (await page.evaluate(() => window.ledger.links)) - before
  }
  for (const actor of [
    { shape: 'sphere', material: { color: 'red' } },
    { shape: 'box', material: { map: '/files/colours.png', normalMap: '/files/normals.png', tiling: 2 } },
    { model: '/files/crate.glb' },
  ]) {
    expect(await links(actor)).toBe(1)
    await links()
    expect.soft(await links(actor), JSON.stringify(actor)).toBe(0)
    await links()
  }
})
