import type { Page } from '@playwright/test'
import type { MeshStandardMaterial, SkinnedMesh } from 'three'
import type { PageGame } from '../entries/playwright.js'
import { expect, openFixture, rerender, test } from './harness/index.js'
import { covered, differing, draw } from './harness/pixels.js'

test("skins and their shadows are drawn as under three's mixer, even from out of view", async ({ page }) => {
  const game = await openFixture(page, 'animation', 'Yard')
  for (const light of [{}, { shadow: 'stencil' }, { type: 'sun' }]) {
    const show = async (which: string, ticks = 0) => {
      await rerender(page, { ...light, show: which })
      await game.evaluate((engine, count) => engine.step(count), ticks)
      return draw(game)
    }
    const before = await show('actors')
    const ours = await show('actors', 11)
    expect(differing(ours, before)).toBeGreaterThan(100)
    expect(differing(ours, await show('mixers'))).toBeLessThan(10)
    expect(differing(ours, await show('one'))).toBeGreaterThan(100)
  }
})

/** Moves the crowd on, and expects its first picture to be that of three's mixers. */
async function compareCrowd(page: Page, game: PageGame, props: object): Promise<void> {
  await game.evaluate((engine) => engine.step(5))
  await rerender(page, { ...props, show: 'mixers' })
  const theirs = await draw(game)
  await rerender(page, props)
  expect(covered(theirs)).toBeGreaterThan(300)
  expect(differing(await draw(game), theirs)).toBeLessThan(10)
}

const countUploads = (game: PageGame): Promise<number> =>
  game.evaluate((engine) => {
    const gl = engine.renderer!.getContext()
    const upload = gl.texSubImage2D.bind(gl) as (...given: unknown[]) => void
    let count = 0
    gl.texSubImage2D = (...given: unknown[]) => {
      count++
      upload(...given)
    }
    engine.step(1)
    Reflect.deleteProperty(gl, 'texSubImage2D')
    return count
  })

test("a crowd's bones go to the GPU in one upload, and it is drawn as under three's mixer", async ({ page }) => {
  const game = await openFixture(page, 'animation', 'Crowd')
  for (const count of [3, 12, 2]) {
    await compareCrowd(page, game, { count })
    expect(await countUploads(game)).toBe(1)
  }
  await compareCrowd(page, game, { count: 12, stretched: true })
  expect(await countUploads(game)).toBe(2)
  await compareCrowd(page, game, { count: 12, mirror: true })
})

test('a crowd keeps its poses when a bone is held, the context is lost or its material is given a hook', async ({
  page,
}) => {
  const game = await openFixture(page, 'animation', 'Crowd')
  await draw(game)
  await game.evaluate((engine) => void engine.scene.getObjectByName('guard 1')!.getObjectByName('Head'))
  await compareCrowd(page, game, {})
  expect(await countUploads(game)).toBe(1)

  await game.evaluate(async ({ renderer }) => {
    const heard = (type: string) =>
      new Promise((resolve) => renderer!.domElement.addEventListener(type, () => setTimeout(resolve)))
    renderer!.forceContextLoss()
    await heard('webglcontextlost')
    renderer!.forceContextRestore()
    await heard('webglcontextrestored')
  })
  await compareCrowd(page, game, {})

  const before = await draw(game)
  await game.evaluate((engine) => {
    const skin = engine.scene.getObjectByName('guard 0')!.getObjectByProperty('isSkinnedMesh', true) as SkinnedMesh
    Object.assign(skin.material as MeshStandardMaterial, { onBeforeCompile: () => 'the game', needsUpdate: true })
  })
  expect(differing(await draw(game), before)).toBeLessThan(10)
  await compareCrowd(page, game, {})
})

test('a skin is drawn with its own bones when it first appears just after its material is given a hook', async ({
  page,
}) => {
  const game = await openFixture(page, 'animation', 'Crowd')
  await draw(game)
  await rerender(page, { count: 12, show: 'mixers' })
  const theirs = await draw(game)
  await rerender(page, { count: 12 })
  await game.evaluate((engine) => {
    const skin = engine.scene.getObjectByName('guard 11')!.getObjectByProperty('isSkinnedMesh', true) as SkinnedMesh
    skin.renderOrder = -1
    Object.assign(skin.material as MeshStandardMaterial, { onBeforeCompile: () => 'the game', needsUpdate: true })
  })
  expect(differing(await draw(game), theirs)).toBeLessThan(10)
})
