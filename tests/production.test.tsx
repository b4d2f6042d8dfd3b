import { Actor, Light } from 'footlight'
import { expect, onTestFinished, test, vi } from 'vitest'
import { logged, play } from './play.js'

vi.mock('../src/formats/development.js', () => ({ DEVELOPMENT: false }))

test('in production a misspelt name is still reported with its prop, and the game runs on', async () => {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => printed.mockRestore())
  const game = await play(
    <>
      <Actor name="crate" shape="bocks" material={{ colour: 'red' }} />
      <Light name="lamp" type="spto" />
      <Actor name="twin" />
      <Actor name="twin" />
    </>,
  )
  await game.step(3)
  expect(logged(game)).toEqual([
    expect.stringMatching(/^<Actor name="crate"> has shape "bocks"\. A development build/),
    expect.stringMatching(/^<Actor name="crate"> has material\.colour, .* A development build/),
    expect.stringMatching(/^<Light name="lamp"> has type "spto"\. A development build/),
  ])
  expect([game.engine.tick, game.actor('lamp').kind]).toEqual([3, 'omni'])
  expect(() => game.engine.actor('carte')).toThrow('There is no actor named "carte".')
  expect(() => game.engine.find('twin')).toThrow('2 actors are named "twin".')
})
