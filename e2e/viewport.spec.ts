import type { PerspectiveCamera } from 'three'
import { expect, findGame, openFixture, rerender, test } from './harness/index.js'
import { covered, differing, draw } from './harness/pixels.js'

const SIZE = { width: 480, height: 320 }

test('the mouse moves a light, and the view is then the very picture that <Level> draws', async ({ page }) => {
  await page.setViewportSize(SIZE)
  const game = await openFixture(page, 'viewport', 'Yard')
  const spotOf = async (point) => {
    const [x, y] = await game.evaluate(
      ({ camera }, at) => camera.position.clone().fromArray(at).project(camera).toArray(),
      point,
    )
    return [((x + 1) * SIZE.width) / 2, ((1 - y) * SIZE.height) / 2] as const
  }
  const torch = () => game.evaluate((engine) => engine.actor('torch').position.toArray())
  const slide = async (from, to) => {
    await page.mouse.move(...(await spotOf(from)))
    await page.mouse.down()
    await page.mouse.move(...(await spotOf(to)))
  }

  await page.mouse.click(...(await spotOf([1, 2, -2])))
  await slide([2, 2, -2], [4, 2, -2])
  expect(await torch()).toEqual([3, 2, -2])
  await page.keyboard.press('Escape')
  await page.mouse.up()
  expect(await torch()).toEqual([1, 2, -2])
  await slide([2, 2, -2], [0, 2, -2])
  await page.mouse.up()
  expect(await torch()).toEqual([-1, 2, -2])

  const before = await spotOf([4, 0, 4])
  await page.mouse.down({ button: 'right' })
  await page.mouse.move(200, 140)
  await page.mouse.up({ button: 'right' })
  expect(await spotOf([4, 0, 4])).not.toEqual(before)

  // Firefox keeps Shift and the right button for its own menu, so Ctrl must pan as well: what is grabbed stays under the pointer.
  const [x, y] = await spotOf([3, 0, 3])
  await page.mouse.move(x, y)
  await page.keyboard.down('Control')
  await page.mouse.down({ button: 'right' })
  await page.mouse.move(x - 60, y)
  await page.mouse.up({ button: 'right' })
  await page.keyboard.up('Control')
  expect((await spotOf([3, 0, 3]))[0]).toBeCloseTo(x - 60, 0)

  await game.step(40)
  const dressed = await draw(game)
  await rerender(page, { gameView: true })
  const bare = await draw(game)
  expect(covered(dressed)).toBeGreaterThan(covered(bare))
  const camera = await game.evaluate(({ camera: seen }) => ({
    position: seen.position.toArray(),
    quaternion: seen.quaternion.toArray(),
    fov: (seen as PerspectiveCamera).fov,
  }))
  await rerender(page, { camera })
  const level = await findGame(page)
  await level.step(40)
  expect(differing(bare, await draw(level), 0)).toBe(0)
})
