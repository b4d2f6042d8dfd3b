import { Joint } from 'footlight/physics'
import { expect, test } from 'vitest'
import { Crate, onFloor } from './physics-scene.js'
import { logged, quiet } from './play.js'

test.each([
  [{ type: 'hinge', axis: [0, 0, 0] }, 'axis is [0, 0, 0]. Give three finite numbers, not all 0.'],
  [{ type: 'slider', limits: [1, -1] }, 'limits is [1, -1]. Give two finite numbers, the least first.'],
  [{ type: 'hinge', limits: [0, 1, 2] }, 'limits is [0, 1, 2]. Give two'],
  [{ type: 'hinge', limits: 1 }, 'limits is 1. Give two'],
  [{ type: 'rope', length: -1 }, 'length is -1. Give a number of 0 or more.'],
  [{ type: 'spring', stiffness: NaN }, 'stiffness is NaN. Give'],
  [{ type: 'spring', damping: -5 }, 'damping is -5. Give'],
])('a joint with %j names the prop and the fix, and is made once that is mended', async (props, words) => {
  const scene = (joint) => [<Crate key={0} position={[0, 3, 0]} />, <Joint key={1} from="crate" {...joint} />]
  const game = quiet(await onFloor(null))
  await game.show(scene(props))
  await game.step(3)
  expect(logged(game)).toEqual([expect.stringContaining(words)])
  await game.show(scene({ type: 'fixed' }))
  await game.step(60)
  expect(game.actor('crate').position.y).toBeGreaterThan(2.9)
})
