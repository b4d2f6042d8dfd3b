import { expect, openFixture, rerender, test } from './harness/index.js'
import { differing, draw } from './harness/pixels.js'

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
