import { expect, openFixture, test } from './harness/index.js'

test.use({ pixels: false })

test('a click sends the guard to the closest node, and one on the island says that there is no way', async ({
  page,
}) => {
  const game = await openFixture(page, 'nav-graph', 'Bailey')
  const send = async (x, y) => {
    await page.mouse.click(x, y)
    await game.step(900)
    return game.evaluate((engine) => {
      const { state, position } = engine.actor('visitor')
      return { state, side: Math.sign(position.x) }
    })
  }
  expect(await send(75, 280)).toEqual({ state: 'idle', side: -1 })
  expect(await send(502, 199)).toEqual({ state: 'blocked', side: 1 })
  await expect(page.getByRole('status')).toContainText('There is no way there')
})
