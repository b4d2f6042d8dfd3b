import { renderGame } from 'footlight/testing'
import { expect, onTestFinished, test } from 'vitest'
import { Scene } from './Scene'

test('the player wins by catching every wisp', async () => {
  const game = await renderGame(<Scene />)
  onTestFinished(() => game.unmount())
  expect(game.hud.get('meter', 'Wisps').value).toBe(0)

  for (const name of ['near', 'far', 'right']) {
    game.aimAt(name)
    for (let tick = 0; tick < 300 && game.engine.find(name); tick++) await game.press('forward')
  }

  expect(game.hud.get('meter', 'Wisps').value).toBe(3)
  expect(game.hud.text).toContain('You caught them all!')
  expect(game.engine.log.entries.filter(({ level }) => level === 'error')).toEqual([])
})
