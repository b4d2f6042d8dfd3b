import { keepLedger } from './harness/gl-ledger.js'
import { expect, openFixture, test } from './harness/index.js'

test.use({ viewport: { width: 400, height: 480 }, pixels: false })

test('the example game’s menus work with real input, and no level, deed or restart links a program', async ({
  page,
}) => {
  await page.route('**/heist/**', (route, request) =>
    route.fulfill({ path: `examples/heist/public${new URL(request.url()).pathname}` }),
  )
  await page.addInitScript(keepLedger)
  await page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext
    // No pixel is looked at, and filling them is most of the cost.
    for (const draw of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
      Reflect.set(prototype, draw, () => {})
  })
  const game = await openFixture(page, 'heist', 'Heist')
  const links = () => page.evaluate(() => window.ledger.links)
  const linkedByLoading = await links()
  expect(linkedByLoading).toBeGreaterThan(0)

  const button = (name: string) => page.getByRole('button', { name })
  const locked = () => expect.poll(() => page.evaluate(() => document.pointerLockElement !== null))
  async function keys(...names: string[]): Promise<void> {
    for (const name of names) await page.keyboard.press(name)
    await game.step()
  }
  async function use(name: string, from: number[]): Promise<void> {
    await game.evaluate((engine, place) => engine.actor('player').teleport(place), from)
    await game.step()
    await game.aimAt(name)
    await game.step(8)
    await keys('e')
  }

  await expect(button('New game')).toBeFocused()
  await keys('Escape', 'p')
  await expect(page.getByRole('dialog')).toHaveAccessibleName('The Keep’s Seal')
  await button('New game').click()
  await game.step(2)
  await locked().toBe(true)

  await use('gate-crate', [-3.2, 0, 11.6])
  await game.aimAt([-9, 2, 14])
  await game.step(20)
  await game.press('primary')
  await use('yard-brazier', [3.5, 0, 9.6])
  await keys('p')
  await keys('ArrowDown', 'Enter')
  await expect(button('Load slot 1')).toBeVisible()
  await keys('Escape')

  await use('key', [12.2, 0, -30.6])
  await use('door', [0.3, 0, -36.5])
  await use('prize', [0, 0, -59.4])
  expect(await game.hud.text).toContain('Carry the seal')
  await game.evaluate((engine) => engine.actor('player').teleport([0, 0, -55]))
  while (!(await game.evaluate((engine) => engine.paused))) {
    await game.aimAt('warden')
    await game.step(60)
  }
  await expect(button('Try again')).toBeFocused()
  await locked().toBe(false)
  await keys('ArrowDown', 'Enter')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await locked().toBe(true)
  expect((await game.actor('player')).position.z).toBeCloseTo(9.6, 1)

  await keys('p')
  await keys('ArrowUp', 'Enter')
  await expect(button('New game')).toBeFocused()
  await game.step()
  expect([await game.tick(), await links()]).toEqual([0, linkedByLoading])
})
