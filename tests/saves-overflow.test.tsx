import { Actor } from 'footlight'
import { Physics } from 'footlight/physics'
import { expect, test } from 'vitest'
import { is, SavedState } from '../src/contracts/saved.js'
import { play, quiet } from './play.js'
import { viaJson } from './saves-scene.js'

test('a body whose velocity has overflowed does not spoil the save', async () => {
  const scene = (
    <Physics>
      <Actor name="rocket" shape="box" body="box" />
      <Actor name="crate" shape="box" position={[0, 0, 5]} body="box" />
    </Physics>
  )
  const [game, fresh] = [quiet(await play(scene)), quiet(await play(scene))]
  await game.step(5)
  game.actor('rocket').body.applyImpulse([1e39, 0, 0])
  await fresh.engine.load(viaJson(await game.engine.save()))
  expect(fresh.actor('crate').position.toArray()).toEqual(game.actor('crate').position.toArray())
})

test('a save that a load would refuse is not given', async () => {
  const { engine } = await play(null)
  engine.system(SavedState).add({ key: 'fuel', shape: is.number, save: () => NaN })
  await expect(engine.save()).rejects.toThrow('The game cannot be saved: systems.fuel is NaN')
})
