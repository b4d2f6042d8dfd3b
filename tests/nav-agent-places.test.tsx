import { expect, test } from 'vitest'
import { graphOf, ring, rounded, walk } from './nav-agent-scene.js'

const sum = (strides) => strides.reduce((a, b) => a + b)

test.each([
  ['at the end of its one-way edge', '1>2 2-3', [2]],
  ['at both ends of its edge', '1-2 2-3', [1, 2]],
])('it waits where it is while a node is closed %s', async (_, edges, closed) => {
  const { game, guard, events, show } = await walk(ring(edges), { to: 3 })
  await game.step(30)
  await show({ to: 3 }, { closed })
  await game.step(200)
  expect([rounded(guard.position), guard.state, events]).toEqual([[1, 0, 0], 'blocked', ['blocked 3']])
  await show({ to: 3 })
  await game.step(180)
  expect(events).toEqual(['blocked 3', 'arrive 3'])
})

test('put on a one-way edge, it does not walk it backwards', async () => {
  const { strides, events } = await walk(ring('1>2 2-3 3-4 4-1'), { position: [1, 0, 0], to: 4 })
  expect([sum(strides(320)), events]).toEqual([expect.closeTo(3 + 3 + 4), ['arrive 4']])
})

test('put on a long edge, it keeps to that, though another node is nearer than its ends', async () => {
  const graph = graphOf({ 1: [0, 0], 2: [10, 0], 3: [5, 2] }, '1-2')
  const { strides, events } = await walk(graph, { position: [5, 0, 0], to: 2 })
  expect([sum(strides(160)), events]).toEqual([expect.closeTo(5), ['arrive 2']])
})

test('put on a closed node, it leaves by one of its edges', async () => {
  const graph = ring('1-2 2-3 3-4')
  graph.closeNode(1)
  const { guard, strides, events } = await walk(graph, { position: [0, 0, 0], to: 2 })
  expect(guard.occupiedNode).toBe(1)
  expect([sum(strides(130)), events]).toEqual([expect.closeTo(4), ['arrive 2']])
})

test('a graph that is made anew in each render does not hold it up', async () => {
  const { game, events, show } = await walk(ring('1>2 2>3'), { to: 3 })
  for (let i = 0; i < 42; i++) {
    await show({ to: 3 }, { graph: ring('1>2 2>3') })
    await game.step(5)
  }
  expect(events).toEqual(['arrive 3'])
})

test('taking `to` away does not undo a later moveTo', async () => {
  const { game, guard, events, show } = await walk(ring(), { to: 3 })
  guard.moveTo(4)
  await show({})
  await game.step(100)
  expect(events).toEqual(['arrive 4'])
})

test('node 0 is a goal like any other, and so is the node that it stands on', async () => {
  const { game, guard, events } = await walk(graphOf({ 0: [0, 0], 1: [1, 0] }, '0-1'), { position: [1, 0, 0], to: 0 })
  await game.step(40)
  guard.moveTo(0)
  await game.step(10)
  expect([events, guard.occupiedNode]).toEqual([['arrive 0', 'arrive 0'], 0])
})
