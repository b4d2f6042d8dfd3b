import { expect, test } from 'vitest'
import { logged } from './play.js'
import { entry, playWorld, worldOf } from './world-files.js'

const LANES = 'return { nodes = { {0,0,0}, {3,0,0}, {3,0,3}, {0,0,3} }, adjacency = { {2}, {1,3}, {2,4}, {3} } }'

function playHall(hall, more = {}) {
  const files = {
    'hall.xml': `<level>${hall}</level>`,
    'lanes.lua': LANES,
    'world.xml': worldOf(entry('hall', 'hall.xml', 0)),
    ...more,
  }
  return playWorld(files, { children: null })
}

async function leaveAndReturn(game) {
  await game.world.unload('hall')
  await game.engine.loaded()
  await game.world.load('hall')
  await game.engine.loaded()
}

const VILLAGE = '<NavGraph name="lanes" src="lanes.lua"><NavAgent name="ann" speed="6" patrol="1 3"/></NavGraph>'

test.each([
  ['a level', VILLAGE],
  ['an inner level', '<Level src="inn.xml" rotation="0 90 0"/>'],
])('%s remembers the doors of a graph from a file, and the ways of its agents', async (_, hall) => {
  const [stayed, returned] = [
    await playHall(hall, { 'inn.xml': `<level>${VILLAGE}</level>` }),
    await playHall(hall, { 'inn.xml': `<level>${VILLAGE}</level>` }),
  ]
  for (const game of [stayed, returned]) {
    game.actor('lanes').closeEdge(3, 4)
    await game.step(40)
  }
  await leaveAndReturn(returned)
  expect(returned.actor('lanes').graph.isEdgeOpen(3, 4)).toBe(false)
  for (const game of [stayed, returned]) await game.step(40)
  expect(returned.actor('ann').position.distanceTo(stayed.actor('ann').position)).toBeCloseTo(0)
  expect(logged(returned)).toEqual([])
})
