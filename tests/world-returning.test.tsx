import { useTick } from 'footlight'
import { expect, test } from 'vitest'
import { entry, HALL, Player, playWorld, worldOf } from './world-files.js'

const playHall = (hall, options) =>
  playWorld({ 'hall.xml': hall, 'world.xml': worldOf(entry('hall', 'hall.xml', 0)) }, options)

async function leaveAndReturn({ world }) {
  await world.unload('hall')
  await world.load('hall')
}

test('a game that caps a body’s speed in each tick does not stop it when its level returns', async () => {
  let game
  function Governor() {
    useTick(() => {
      const body = game.engine.find('crate')?.body
      if (body) body.velocity = body.velocity.clone().clampLength(0, 20)
    })
    return <Player />
  }
  game = await playHall(HALL, { children: <Governor /> })
  Object.assign(game.actor('crate').body, { angularVelocity: [0, 2, 0], velocity: [3, 0, 0] })
  await game.step(2)
  await leaveAndReturn(game)
  expect(game.actor('crate').body.angularVelocity.y).toBeCloseTo(2)
  await game.step(1)
  expect(game.actor('crate').body.velocity.x).toBeCloseTo(3)
})

test('a body that slept when its level left is asleep as soon as that returns', async () => {
  const game = await playHall(HALL)
  await game.step(240)
  await leaveAndReturn(game)
  expect(game.actor('crate').body.sleeping).toBe(true)
})
