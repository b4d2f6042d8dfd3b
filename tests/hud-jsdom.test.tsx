// @vitest-environment jsdom
import { Hud, PauseMenu } from 'footlight'
import { expect, test } from 'vitest'
import { play } from './play.js'

test('the HUD works under jsdom, and leaves its document alone', async () => {
  const game = await play(
    <Hud>
      <PauseMenu />
    </Hud>,
  )
  await game.press('pause')
  expect([game.hud.text, document.body.innerHTML]).toEqual(['Paused Resume', ''])
  await game.hud.press('Resume')
  expect(game.engine.paused).toBe(false)
})
