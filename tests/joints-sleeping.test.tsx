import { Joint } from 'footlight/physics'
import { expect, test } from 'vitest'
import { Crate, onFloor } from './physics-scene.js'

const hung = (hook, y) => (
  <>
    <Crate name="hook" position={[2, y, 0]} {...hook} />
    <Crate position={[0, 3, 0]} />
    <Joint type="fixed" from="crate" to="hook" />
  </>
)

test.each([
  ['static', 'prop', { static: true }],
  ['static', 'body', { static: true }],
  ['kinematic', 'prop', { body: { kinematic: true } }],
  ['kinematic', 'body', { body: { kinematic: true } }],
])('a sleeping body follows the %s actor that it is joined to, moved by its %s', async (_, way, hook) => {
  const game = await onFloor(hung(hook, 3))
  game.engine.step(200)
  expect(game.actor('crate').body.sleeping).toBe(true)
  if (way === 'prop') await game.show(hung(hook, 5))
  else game.actor('hook').body.teleport([2, 5, 0])
  game.engine.step(60)
  expect(game.actor('crate').position.y).toBeCloseTo(5, 1)
})
