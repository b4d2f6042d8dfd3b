import { useRapier } from '@react-three/rapier'
import { Joint } from 'footlight/physics'
import { expect, test } from 'vitest'
import { Crate, onFloor } from './physics-scene.js'

test('a joint that is given a second body gives up its anchor in the world', async () => {
  const seen = { rapier: undefined }
  const Watcher = () => void Object.assign(seen, { rapier: useRapier() })
  const scene = (to) => [<Crate key={0} />, <Watcher key={1} />, <Joint key={2} type="ball" from="crate" to={to} />]
  const game = await onFloor(scene(undefined))
  await game.step()
  await game.show(scene('floor'))
  await game.step()
  const { bodies, impulseJoints } = seen.rapier.world
  expect([bodies.len(), impulseJoints.len()]).toEqual([2, 1])
})
