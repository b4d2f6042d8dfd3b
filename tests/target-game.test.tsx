import { rmSync } from 'node:fs'
import { Actor, animatorOf } from 'footlight'
import { afterAll, expect, test } from 'vitest'
import { logged, play } from './play.js'
import { writeTargetFiles } from './target-files.js'
import { Dungeon } from './target-game.js'

const assets = await writeTargetFiles(`return {
  nodes = { { -4, 0, -6 }, { 4, 0, -6 }, { 0, 0, -2 } },
  adjacency = { { 2, 3 }, { 1, 3 }, { 1, 2 } },
}`)
afterAll(() => rmSync(assets, { recursive: true }))

/** What is inside its `<Game>`. */
const Scene = () => Dungeon().props.children

async function enter(extra?) {
  const game = await play([<Scene key="scene" />, extra], { assets, seed: 1, frameRate: 10 })
  const guard = game.scene.getObjectByProperty('component', 'NavAgent')
  const states = []
  game.engine.tasks.add({ tick: () => void (states.at(-1) !== guard.state && states.push(guard.state)) })
  async function until(done, seconds = 20) {
    for (let left = seconds * 10; left > 0 && !done(); left--) await game.step(6)
    expect(done(), `${states.join()} at ${guard.position.toArray().join()}`).toBe(true)
  }
  return { game, guard, player: game.actor('player'), states, until }
}

test('the target game passes its own test', async () => {
  const game = await play(<Scene />, { assets })
  await game.hold('forward', { ticks: 60 })
  game.aimAt('crate')
  await game.press('primary')
  await game.step(120)
  expect(game.actor('crate').position.z).toBeLessThan(-1)
  expect([...logged(game), ...logged(game, 'warn')]).toEqual([])
})

test('its knight patrols, leaves the graph to catch the player, and goes back to his round', async () => {
  const { game, guard, player, states, until } = await enter()
  const knight = guard.getObjectByProperty('component', 'Actor')
  player.teleport([-8.5, 0, 8.5])
  for (const node of [1, 2, 3, 1, 2]) await until(() => guard.occupiedNode === node)
  expect([states, animatorOf(knight).clip]).toEqual([['idle', 'walking'], 'Walk'])

  player.teleport([2, 0, 3])
  await until(() => guard.position.z > 0)
  player.teleport([3, 0, 5])
  const save = JSON.stringify(await game.engine.save())
  await game.step(60)
  const place = guard.position.toArray()
  await game.engine.load(JSON.parse(save))
  await game.step(60)
  expect(guard.position.toArray()).toEqual(place)
  await until(() => guard.state === 'caught')
  expect(guard.position.distanceTo(player.position)).toBeLessThan(1.05)

  player.teleport([-8.5, 0, 8.5])
  let before = guard.position.clone()
  await until(() => {
    expect(guard.position.distanceTo(before)).toBeLessThan(0.151)
    before = guard.position.clone()
    return guard.position.z < -5.99
  })
  // The last edge turns his eyes from the player for a moment.
  expect(states).toEqual([
    'idle',
    'walking',
    'chasing',
    'searching',
    'chasing',
    'caught',
    'searching',
    'looking',
    'walking',
  ])
  expect([...logged(game), ...logged(game, 'warn')]).toEqual([])
})

test.each([
  ['a fence', [18, 0.6, 0.02], 0.3],
  ['a table', [18, 0.05, 1], 0.8],
])('he does not leave the graph through %s', async (_, size, y) => {
  const { guard, player, until } = await enter(
    <Actor key="bar" static shape="box" size={size} position={[0, y, 1.5]} />,
  )
  player.teleport([2, 0, 3])
  await until(() => guard.state === 'watching')
  expect(guard.position.z).toBeLessThan(-1.9)
})
