import { Actor } from 'footlight'
import { expect, test } from 'vitest'
import { quiet } from './play.js'
import { delay, entry, HALL, HALLS, Player, playWorld, worldOf } from './world-files.js'

const NEIGHBOURS = {
  ...HALLS,
  'world.xml': worldOf(
    entry('hall', 'hall.xml', 0),
    entry('next', 'next.xml', -20, 'loadWithin="18"'),
    entry('far', 'far.xml', -90),
  ),
  'next.xml': HALL,
  'far.xml': HALL,
}

/** Ticks as a browser runs them, with no wait for files. */
function run({ engine }, ticks, action) {
  if (action) engine.journal.post('action', { name: action, value: 1 })
  engine.step(ticks)
  if (action) engine.journal.post('action', { name: action, value: 0 })
}

test('a player who outruns the network stops at the edge, may turn back, and goes on when the level comes', async () => {
  const game = await playWorld(NEIGHBOURS, { children: <Player position={[5, 0, 0]} /> })
  const arrive = delay(game, 'next.xml')
  const { position } = game.actor('player')
  run(game, 240, 'forward')
  expect(position.y).toBeCloseTo(0, 1)
  expect(position.z).toBeCloseTo(-10, 0)
  run(game, 30, 'back')
  expect(position.z).toBeGreaterThan(-9)
  arrive()
  await game.hold('forward', { ticks: 120 })
  expect(position.z).toBeLessThan(-15)
  expect(position.y).toBeCloseTo(0, 1)
})

test.each([0, 1, 30])('a teleport waits for a slow level, with other ground %s m below or none', async (depth) => {
  const ground = depth > 0 && (
    <Actor key="ground" static shape="box" size={[400, 1, 400]} position={[0, -depth - 0.5, 0]} body="box" />
  )
  const game = await playWorld(NEIGHBOURS, { children: [<Player key="player" />, ground] })
  await game.step(2)
  const arrive = delay(game, 'far.xml')
  game.actor('player').teleport([0, 0, -85])
  run(game, 120)
  expect(game.states().far).toBe('loading')
  arrive()
  await game.step(60)
  expect(game.actor('player').position.y).toBeCloseTo(0, 1)
  expect(game.actor('player').grounded).toBe(true)
})

test('the player does not fall through a level that failed', async () => {
  const { 'far.xml': _, ...files } = NEIGHBOURS
  const game = quiet(await playWorld(files))
  await game.go(-85, 120)
  expect([game.states().far, game.actor('player').position.y]).toEqual(['failed', 0])
})

test('a jump is the same while a level nearby is loading, and a fall off the world is still a fall', async () => {
  const game = await playWorld(NEIGHBOURS, { children: <Player position={[5, 0, 0]} /> })
  const arrive = delay(game, 'next.xml')
  const player = game.actor('player')
  const jump = (z) => {
    player.teleport([5, 0, z])
    run(game, 5)
    run(game, 1, 'jump')
    return Array.from({ length: 70 }, () => (run(game, 1), player.position.y.toFixed(3)))
  }
  expect(jump(5)).toEqual(jump(-8))
  arrive()
  await game.go(14, 60)
  expect(player.position.y).toBeLessThan(-3)
})

test("a body of the game's own waits where its floor was", async () => {
  const ball = <Actor key="ball" name="ball" shape="sphere" position={[4, 3, 4]} body="sphere" />
  const game = await playWorld(HALLS, { children: [<Player key="player" />, ball] })
  await game.step(5)
  await game.go(-55, 120)
  await game.go(0, 120)
  expect(game.actor('ball').position.y).toBeCloseTo(0.5, 1)
})
