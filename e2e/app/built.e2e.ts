import { expect, openGame, test } from 'footlight/playwright'

test('the built game is drawn and the player walks', async ({ page }) => {
  const game = await openGame(page, process.env.GAME_URL!)
  await game.screenshot({ tick: 1 })
  await game.hold('forward', { ticks: 60 })
  expect((await game.actor('player')).position.z).toBeLessThan(5)
})
