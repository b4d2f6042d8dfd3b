import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Block, feet, withPlayer } from './physics-scene.js'

const UP = new Vector3(0, 1, 0)

test.each(['box', 'world'].flatMap((body) => [0, 0.4].map((turn) => [body, turn] as const)))(
  'put partly into a %s wall that is turned by %d, it comes straight out, and no further',
  async (body, turn) => {
    const game = await withPlayer(
      <group rotation={[0, turn, 0]}>
        <Block size={[4, 6, 1]} position={[0, 2, -0.5]} body={body} />
      </group>,
    )
    for (const x of [-1, 0.2, 0.6, 1.4])
      for (const z of [0.296, 0.2, 0.05]) {
        game.actor('player').teleport(new Vector3(x, 0, z).applyAxisAngle(UP, turn))
        await game.step()
        const place = feet(game).clone().applyAxisAngle(UP, -turn)
        expect(place.distanceTo(new Vector3(x, 0, 0.32))).toBeLessThan(0.005)
      }
  },
)
