import fc from 'fast-check'
import { NavAgent, NavGraph } from 'footlight'
import { expect, test } from 'vitest'
import { graphOf, walk } from './nav-agent-scene.js'
import { logged, play } from './play.js'

function grid(side) {
  const ids = Array.from({ length: side * side }, (_, id) => id)
  const edges = ids.flatMap((id) => [id % side ? `${id - 1}-${id}` : [], id >= side ? `${id - side}-${id}` : []].flat())
  return graphOf(Object.fromEntries(ids.map((id) => [id, [id % side, Math.floor(id / side)]])), edges.join(' '))
}

/** The tick in which each of 1,000 agents that were sent at once set out, and where they all are afterwards. */
async function rush(frameRate) {
  const graph = grid(20)
  const setOut: number[] = []
  const game = await play(
    <NavGraph graph={graph}>
      {Array.from({ length: 1000 }, (_, i) => (
        <NavAgent
          key={i}
          tags={['crowd']}
          position={[i % 20, 0, 0]}
          to={399 - (i % 37)}
          onStateChange={() => (setOut[i] ??= game.engine.tick)}
        />
      ))}
    </NavGraph>,
    { frameRate },
  )
  await game.step(12)
  return { setOut, places: game.engine.tagged('crowd').map(({ position }) => position.toArray()) }
}

test('1,000 agents sent in one tick plan over several, in order, and the same at any frame rate', async () => {
  const { setOut, places } = await rush(30)
  expect(setOut.filter(Number.isInteger)).toHaveLength(1000)
  expect(setOut).toEqual(setOut.toSorted((a, b) => a - b))
  expect(new Set(setOut).size).toBeGreaterThan(3)
  expect(await rush(144)).toEqual({ setOut, places })
})

test('through any orders and doors, with searches that span ticks, it never jumps, leaves the edges or enters a closed node', async () => {
  const node = fc.integer({ min: 0, max: 24 })
  const event = fc.tuple(fc.constantFrom('moveTo', 'closeNode', 'openNode', 'interrupt'), node, fc.nat(25))
  await fc.assert(
    fc.asyncProperty(
      fc.array(event, { minLength: 10 }),
      fc.constantFrom(3, 1000),
      node,
      async (script, budget, last) => {
        const graph = grid(5)
        const { game, guard, events, strides, show } = await walk(graph)
        await show({ speed: 7 }, { budget })
        for (const [action, id, ticks] of script) {
          if (action === 'moveTo' || action === 'interrupt') guard[action](id)
          else if (guard.position.distanceTo({ x: id % 5, y: 0, z: Math.floor(id / 5) }) > 1) graph[action](id)
          for (let i = 0; i < ticks; i++) {
            expect(strides(1)[0]).toBeLessThan(7 / 60 + 1e-8)
            const { x, z } = guard.position
            expect(Math.min(Math.abs(x - Math.round(x)), Math.abs(z - Math.round(z)))).toBeLessThan(1e-9)
            expect(graph.isNodeOpen(guard.occupiedNode)).toBe(true)
          }
        }
        guard.interrupt()
        events.length = 0
        guard.moveTo(last)
        strides(220)
        const { complete } = graph.findPath(guard.occupiedNode, last)
        expect([events, logged(game)]).toEqual([[`${complete ? 'arrive' : 'blocked'} ${last}`], []])
        expect(guard.occupiedNode === last).toBe(complete)
      },
    ),
    { seed: 7, numRuns: 15 },
  )
})
