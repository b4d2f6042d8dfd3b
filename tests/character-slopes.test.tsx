import { Actor } from 'footlight'
import { BoxGeometry } from 'three'
import { describe, expect, test } from 'vitest'
import { Block, feet, stances, trace, withPlayer } from './physics-scene.js'

describe('a slope that is too steep', () => {
  const Slope = ({ degrees, body }) => (
    <group position={[0, 0, -2]} rotation={[(degrees * Math.PI) / 180, 0, 0]}>
      <Block size={[40, 1, 40]} position={[0, -0.5, -19]} body={body} />
    </group>
  )
  const cases = [
    [51, {}],
    [55, { radius: 0.2 }],
    [35, { maxSlope: 0.5 }],
  ].flatMap((each) => ['box', 'world'].map((body) => [...each, body]))

  test.each(cases)('at %i° with %o (%s) stops it, and it slides along the foot', async (degrees, build, body) => {
    const game = await withPlayer(<Slope degrees={degrees} body={body} />, build)
    expect(await stances(game, 90, ['forward'])).toEqual(['true 0'])
    game.aimAt([10, 1.7, feet(game).z - 10])
    expect(await stances(game, 120, ['forward'])).toEqual(['true 0'])
    expect(feet(game).x).toBeCloseTo(8 * Math.SQRT1_2, 0)
  })
})

test('being lifted out of a ledge as it walks off does not launch it', async () => {
  const ledge = <Block size={2} position={[0, 1, 0.85]} />
  const game = await withPlayer(ledge, { position: [0, 1.7, -0.25] })
  expect(Math.max(...(await trace(game, 60, () => feet(game).y, ['forward', 'sprint'])))).toBeLessThan(2.01)
})

test.each(['box', 'world'])('at the foot of a %s ramp its feet do not dip into the floor', async (body) => {
  const game = await withPlayer(
    <group position={[0, 0, -1]} rotation={[Math.PI / 4, 0, 0]}>
      <Block size={[4, 1, 8]} position={[0, -0.5, -4]} body={body} />
    </group>,
  )
  for (const way of ['forward', 'back'])
    for (const { y, z } of await trace(game, 30, () => feet(game).clone(), [way]))
      expect(y).toBeCloseTo(Math.max(-1 - z, 0), 2)
})

test.each([
  [0.48, 52, {}],
  [0.4, 56, { radius: 0.2 }],
  [0.3, 40, { maxSlope: 0.6 }],
])('a kerb %d m high whose face slants at %i° is a step, with %o', async (height, degrees, build) => {
  const kerb = new BoxGeometry(4, height, 4)
  const { position } = kerb.attributes
  for (let i = 0; i < position.count; i++)
    if (position.getY(i) > 0 && position.getZ(i) > 0) position.setZ(i, 2 - height / Math.tan((degrees * Math.PI) / 180))
  const game = await withPlayer(<Actor static geometry={kerb} body="world" position={[0, height / 2, -2.5]} />, build)
  await game.hold('forward', { ticks: 100, value: 0.3 })
  expect([feet(game).y, feet(game).z]).toEqual([expect.closeTo(height), expect.closeTo(-2)])
})
