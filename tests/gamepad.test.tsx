import fc from 'fast-check'
import { useAction, useFpsControls } from 'footlight'
import { expect, test } from 'vitest'
import { stickGain } from '../src/input/analogue.js'
import { Gamepads } from '../src/input/gamepads.js'
import { Input } from '../src/input/input.js'
import { logged, play, quiet } from './play.js'

async function playWithPad(options = {}) {
  const heard = []
  function Player() {
    useFpsControls()
    useAction('jump', () => heard.push('jump'))
    useAction('primary', () => heard.push('primary'))
    return null
  }
  const game = await play(<Player />, options)
  const buttons = Array.from({ length: 17 }, () => ({ value: 0, pressed: false }))
  const pad = { connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons }
  const page = { pads: [null, pad], focus: true }
  const input = game.engine.system(Input)
  const gamepads = new Gamepads(input, game.engine, { read: () => page.pads, focused: () => page.focus })
  game.engine.loop.poll.add(() => gamepads.poll())
  const push = async (button, ...values) => {
    for (const value of values) {
      buttons[button].value = value
      await game.step()
    }
  }
  return { game, pad, page, input, heard, push, player: game.actor('player') }
}

test('the dead zone is round, and no push is more than full', () => {
  const check = (angle, length) => {
    const gain = stickGain(Math.cos(angle) * length, Math.sin(angle) * length)
    expect(gain * length).toBeCloseTo(Math.min(1, Math.max(0, (length - 0.18) / 0.77)), 9)
  }
  const upTo = (max) => fc.double({ min: 0, max, noNaN: true })
  fc.assert(fc.property(upTo(7), upTo(1.5), check), { seed: 1 })
})

test('a stick that is eased while a menu is open is eased when it closes', async () => {
  const { game, pad, input } = await playWithPad()
  pad.axes = [0, -1, 0, 0]
  await game.step(2)
  input.menus.push(() => true)
  pad.axes = [0, -(0.18 + 0.77 / 4), 0, 0]
  await game.step(2)
  input.menus.pop()
  await game.step(2)
  expect(input.action('forward').value).toBeCloseTo(0.25, 1)
})

test('a drifting stick stands still, and half a push walks at half speed', async () => {
  const { game, pad, player } = await playWithPad()
  pad.axes = [0.1, -0.1, 0.1, NaN]
  await game.step(30)
  expect([player.position.length(), player.yaw]).toEqual([0, 0])
  pad.axes = [0, -(0.18 + 0.77 / 2), 0, 0]
  await game.step(60)
  expect(player.position.z).toBeCloseTo(-2, 2)
})

test.each([
  [30, 1],
  [144, 1],
  [60, 0.5],
])('at %i Hz and time scale %f the right stick turns 3 radians a real second', async (frameRate, scale) => {
  const { game, pad, player } = await playWithPad({ frameRate })
  game.engine.timeScale = scale
  pad.axes[2] = 1
  await game.step(30 * scale)
  pad.axes[2] = 0
  await game.step(2)
  expect(player.yaw).toBeCloseTo(-1.5, 5)
})

test('a trigger that jitters is one press', async () => {
  const { heard, push } = await playWithPad()
  await push(7, 0.04, 0.13, 0.1, 0.14, 0.08, 0.9, 1, 0.7, 0.11, 0.13, 0, 0.1, 0)
  expect(heard).toEqual(['primary'])
})

test.each([
  ['is unplugged', ({ page }) => (page.pads = [null, null])],
  ['loses the focus', ({ page }) => (page.focus = false)],
])('all is released when the pad %s', async (_, lose) => {
  const rig = await playWithPad()
  rig.pad.axes[1] = -1
  await rig.push(0, 1, 1)
  const held = () => ['forward', 'jump'].map((name) => rig.input.action(name).held)
  expect(held()).toEqual([true, true])
  lose(rig)
  await rig.game.step()
  expect(held()).toEqual([false, false])
})

test('a captured trigger fires nothing until it is let go, and can be bound', async () => {
  const { game, input, heard, push } = await playWithPad()
  const captured = input.capture()
  await push(7, 0.3, 0.8, 1, 0.9, 0)
  input.bind('jump', [await captured])
  expect(heard).toEqual([])
  await push(7, 1)
  expect(heard).toContain('jump')
  quiet(game)
  input.bind('jump', ['GamepadStrat'])
  expect(logged(game)).toEqual([expect.stringContaining('Did you mean "GamepadStart"')])
})

test('a capture that is aborted takes no button, and leaves a later capture alone', async () => {
  const { input, heard, push } = await playWithPad()
  const captured = []
  const capture = (signal) => void input.capture({ signal }).then((code) => captured.push(code))
  const [first, second] = [new AbortController(), new AbortController()]
  capture(first.signal)
  first.abort()
  capture(first.signal)
  await push(0, 1, 0)
  expect([heard, captured]).toEqual([['jump'], []])
  capture(second.signal)
  capture()
  second.abort()
  await push(0, 1, 0)
  expect([heard, captured]).toEqual([['jump'], ['GamepadA']])
})
