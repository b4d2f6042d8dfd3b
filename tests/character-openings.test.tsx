import { expect, test } from 'vitest'
import { Block, feet, trace, withPlayer } from './physics-scene.js'

/** Runs and jumps at a wall 1 m thick, with an opening in it, and returns where the feet have been. */
async function leapAt(sill, gap, actions) {
  const game = await withPlayer(
    <>
      <Block size={[9, sill, 1]} position={[0, sill / 2, -2.5]} />
      <Block size={[9, 4, 1]} position={[0, sill + gap + 2, -2.5]} />
    </>,
  )
  const places = []
  for (let i = 0; i < 8; i++) {
    await game.hold(['forward', 'jump', ...actions])
    places.push(...(await trace(game, 25 + i, () => feet(game).clone(), ['forward', ...actions])))
  }
  return places
}

test.each([
  [0.3, 1.6, []],
  [0.3, 1.6, ['sprint']],
  [1.2, 0.8, ['crouch']],
])('over a sill %d m high, it cannot jump into a gap of %d m with %j', async (sill, gap, actions) => {
  const places = await leapAt(sill, gap, actions)
  expect(Math.min(...places.map(({ z }) => z))).toBeGreaterThan(-2)
  expect(Math.min(...places.map(({ y }) => y))).toBeGreaterThan(-0.01)
})

test.each([
  [0.8, 1.9, []],
  [0.8, 1.2, ['crouch']],
  [1.4, 1.2, ['crouch']],
])('over a sill %d m high, it jumps through a gap of %d m with %j', async (sill, gap, actions) => {
  expect((await leapAt(sill, gap, actions)).at(-1).z).toBeLessThan(-3)
})
