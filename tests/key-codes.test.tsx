import { useAction, useInput } from 'footlight'
import { expect, test } from 'vitest'
import { Input } from '../src/input/input.js'
import { logged, play, quiet } from './play.js'

async function bound(keys) {
  let input
  function Wand({ keys }) {
    input = useInput()
    useAction('cast', undefined, { keys })
    return null
  }
  const game = quiet(await play(<Wand />))
  await game.rerender(<Wand keys={keys} />)
  return { errors: logged(game), keys: input.bindings.cast }
}

test.each([
  ['Spacebar', 'Space'],
  ['w', 'KeyW'],
  ['Keyw', 'KeyW'],
  ['Key1', 'Digit1'],
  ['enter', 'Enter'],
  ['Esc', 'Escape'],
  ['Up', 'ArrowUp'],
  ['Ctrl', 'ControlLeft'],
  ['MouseRigth', 'MouseRight'],
])('the key %j is left out, and %j is offered', async (wrong, meant) => {
  expect(await bound([wrong, 'KeyQ'])).toEqual({
    errors: [expect.stringContaining(`action "cast": "${wrong}" is not a physical key. Did you mean "${meant}"`)],
    keys: ['KeyQ'],
  })
})

test('a name that a rare keyboard might give is logged, and stays bound', async () => {
  expect(await bound(['Bakspace'])).toEqual({
    errors: [expect.stringContaining('Did you mean "Backspace"')],
    keys: ['Bakspace'],
  })
})

test('real codes are bound in silence', async () => {
  const keys = ['KeyZ', 'Digit0', 'F12', 'NumpadEnter', 'IntlBackslash', 'BracketLeft', 'MouseBack', 'GamepadY']
  expect(await bound(keys)).toEqual({ errors: [], keys })
})

test('an action whose keys change is let go, and is not pressed by a key that was down already', async () => {
  const Wand = ({ keys }) => void useAction('cast', undefined, { keys })
  const game = await play(<Wand keys={['KeyF']} />)
  const input = game.engine.system(Input)
  input.report('KeyF', 1)
  for (const keys of [['KeyG'], ['KeyF']]) {
    await game.step()
    await game.rerender(<Wand keys={keys} />)
    await game.step()
    expect(input.action('cast').held).toBe(false)
  }
})
