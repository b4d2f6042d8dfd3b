import { useAction, useInput, useMessage, useTick } from 'footlight'
import { useState } from 'react'
import { expect, test, vi } from 'vitest'
import { logged, play, quiet } from './play.js'

function Reader({ name, onPress }) {
  useAction(name, onPress)
  return null
}

test('pressing an action that nothing binds or reads warns once, with the near names', async () => {
  const game = quiet(await play(<Reader name="cast" />))
  await game.press('jmup')
  await game.press('jmup')
  await game.hold(['forward', 'cats', 'cast', 'teleport'])
  expect(logged(game, 'warn')).toEqual([
    'The test pressed the action "jmup", which nothing binds or reads. Did you mean "jump"?',
    expect.stringMatching(/"cats".*Did you mean "cast"/),
    expect.stringMatching(/"teleport".*mount its useAction first/),
  ])
})

test('a game that reads no input says so', async () => {
  const game = quiet(await play(null))
  await game.press('jump')
  expect(logged(game, 'warn')).toEqual([expect.stringContaining('The game reads no input')])
})

test('an action that is read by name, heard as a message or mounted during the hold is not warned of', async () => {
  function Scene() {
    const input = useInput()
    const [late, setLate] = useState(false)
    useMessage('press:wave', () => {})
    useTick(() => setLate(input.action('dash').held))
    return late && <Reader name="glide" />
  }
  const game = await play(<Scene />)
  await game.hold(['dash', 'wave', 'glide'], { ticks: 2 })
  expect(logged(game, 'warn')).toEqual([])
})

test('a game that hears every action is warned only of slips', async () => {
  function Scene() {
    useInput()
    useMessage('action', () => {})
    return null
  }
  const game = quiet(await play(<Scene />))
  await game.hold(['teleport', 'jmup'])
  expect(logged(game, 'warn')).toEqual([expect.stringContaining('"jmup"')])
})

test('an action that is pressed before its reader mounts works afterwards', async () => {
  const cast = vi.fn()
  const game = quiet(await play(<Reader name="use" />))
  await game.press('cast')
  await game.rerender(<Reader name="cast" onPress={cast} />)
  await game.press('cast')
  expect([cast.mock.calls.length, logged(game)]).toEqual([1, []])
})
