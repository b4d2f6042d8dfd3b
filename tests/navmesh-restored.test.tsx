import { expect, test } from 'vitest'
import { logged } from './play.js'
import { entry, playWorld, worldOf } from './world-files.js'

const YARD = {
  'yard.xml': `<level version="1">
    <NavMesh>
      <Actor static="true" shape="box" size="20 1 20" position="0 -0.5 0" body="box"/>
      <Actor name="door" static="true" shape="box" size="2" position="0 1 0"/>
      <NavAgent name="guard" position="-4 0 0"/>
    </NavMesh>
  </level>`,
  'world.xml': worldOf(entry('yard', 'yard.xml', 0)),
}

async function leaveAndReturn(game) {
  await game.go(100)
  expect(game.states()).toEqual({ yard: 'unloaded' })
  await game.go(5)
  return game
}

async function loadAnew(game) {
  const fresh = await playWorld(YARD)
  await fresh.engine.load(await game.engine.save())
  return fresh
}

test.each([
  ['its level returns', leaveAndReturn],
  ['a new game loads its save', loadAnew],
])('an agent that stands where a hidden static actor was stays there when %s', async (_, restore) => {
  const first = await playWorld(YARD)
  first.actor('door').visible = false
  await first.step(31)
  await first.step(1)
  first.actor('guard').moveTo([0, 0, 0])
  await first.step(240)
  expect(first.actor('guard').position.length()).toBeLessThan(0.05)

  const game = await restore(first)
  const guard = game.actor('guard')
  await game.step(60)
  expect(guard.position.length()).toBeLessThan(0.05)
  guard.moveTo([1.5, 0, 0])
  await game.step(120)
  expect([guard.position.x, logged(game)]).toEqual([expect.closeTo(1.5, 1), []])
})

test.each([
  ['stands', undefined, 0],
  ['walks', [-4, 0, 6], 6],
])('a game saved while the level of an agent that %s is away brings it back as it left', async (_, goal, z) => {
  const first = await playWorld(YARD)
  if (goal) first.actor('guard').moveTo(goal)
  await first.step(20)
  await first.go(100)
  expect(first.states()).toEqual({ yard: 'unloaded' })
  const second = await playWorld(YARD)
  await second.engine.load(JSON.parse(JSON.stringify(await first.engine.save())))
  for (const game of [first, second]) await game.go(5, 300)
  expect(second.actor('guard').position).toEqual(first.actor('guard').position)
  expect(second.actor('guard').position.z).toBeCloseTo(z, 1)
})

test('the random points of a level’s navmesh do not depend on what a copy of the level has drawn', async () => {
  const files = {
    'yard.xml': YARD['yard.xml'].replace('<NavMesh>', '<NavMesh name="mesh">'),
    'world.xml': worldOf(entry('yard', 'yard.xml', 0), entry('copy', 'yard.xml', 25)),
  }
  const [alone, beside] = [await playWorld(files), await playWorld(files)]
  expect(beside.actor('copy/mesh').randomPoint()).not.toBeNull()
  expect(beside.actor('yard/mesh').randomPoint()).toEqual(alone.actor('yard/mesh').randomPoint())
})
