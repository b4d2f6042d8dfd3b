import { expect, test } from 'vitest'
import { Block, feet, stances, withPlayer } from './physics-scene.js'

test.each([{ stepHeight: 0 }, { crouchHeight: 0.5 }, { radius: 0.6 }, { radius: 1 }])(
  'with %o the floor does not hold it back',
  async (build) => {
    const game = await withPlayer(null, build)
    expect(await stances(game, 60, ['forward'])).toEqual(['true 0'])
    expect(feet(game).z).toBeCloseTo(-4)
    expect(await stances(game, 60, ['forward', 'crouch'])).toEqual(['true 0'])
    expect(feet(game).z).toBeLessThan(-5.9)
  },
)

test.each([
  [{ height: 0.5, radius: 0.15 }, 0.6],
  [{ stepHeight: 1 }, 1.2],
])('with %o it keeps its footing under a table %d m high', async (build, height) => {
  const game = await withPlayer(<Block size={[4, 0.05, 2]} position={[0, height + 0.025, -2]} />, build)
  expect(await stances(game, 120, ['forward', 'crouch'])).toEqual(['true 0'])
  expect(feet(game).z).toBeLessThan(-3.9)
})
