import { Actor, Attach, Bone } from 'footlight'
import { Physics } from 'footlight/physics'
import { StrictMode } from 'react'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Guard, GUARD, mixed, placeOf, skinOf, start, unasked, UNSEEN } from './animation-scene.js'
import { drawn } from './drawn.js'
import { logged } from './play.js'
import { Suspended } from './suspended.js'

const armed = (bone, props = {}) => (
  <StrictMode>
    <Guard position={UNSEEN} {...props}>
      <Attach bone={bone}>
        <Actor name="torch" shape="box" position={[0, 0.5, 0]} />
      </Attach>
    </Guard>
  </StrictMode>
)

test('attached children follow their bone out of view, through a change of bone and of model', async () => {
  const game = await start(armed('Head'))
  await game.step(6)
  await game.rerender(armed('LeftHand', { model: '/guard.glb?again' }))
  await game.engine.loaded()
  await game.step(6)
  const hand = (await mixed(GUARD, ['Run', 0.2])).getObjectByName('LeftHand')
  const expected = hand.localToWorld(new Vector3(0, 0.5, 0)).add(new Vector3(...UNSEEN))
  const { matrix } = drawn(game.scene).find(({ batched }) => batched)
  expect(new Vector3().setFromMatrixPosition(matrix).distanceTo(expected)).toBeLessThan(1e-4)
  await game.rerender(
    <StrictMode>
      <Guard position={UNSEEN} />
    </StrictMode>,
  )
  await game.step(1)
  expect(unasked(game.actor('guard'), 'LeftHand').children).toEqual([])
  expect(skinOf(game.actor('guard')).lazyPose).not.toBeNull()
  expect(logged(game)).toEqual([])
})

test('attached children keep their size in metres on a scaled rig, and follow a change of its rest pose', async () => {
  const rig = (length) => (
    <Actor scale={2}>
      <Attach bone="Tip">
        <Actor name="torch" position={[1, 0, 0]} />
      </Attach>
      <Bone name="Root" scale={0.01} length={length}>
        <Bone name="Tip" />
      </Bone>
    </Actor>
  )
  const game = await start(rig(100))
  expect(placeOf(game.actor('torch')).distanceTo(new Vector3(2, 2, 0))).toBeLessThan(1e-9)
  await game.rerender(rig(300))
  expect(placeOf(game.actor('torch')).distanceTo(new Vector3(2, 6, 0))).toBeLessThan(1e-9)
  expect(logged(game)).toEqual([])
})

test('a wrong bone is logged with near names, and the child stays with the actor', async () => {
  const game = await start(armed('Head'))
  await game.rerender(armed('LeftHnad'))
  expect(logged(game)).toEqual([expect.stringContaining('has no bone "LeftHnad". Did you mean "LeftHand"')])
  expect(placeOf(game.actor('torch')).toArray()).toEqual([0, -0.5, 50])
})

test('what Suspense has hidden stays hidden under a new model, and returns to its bone', async () => {
  const scene = (pending, model = '/guard.glb') => (
    <Guard model={model} animation={undefined}>
      <Suspended pending={pending}>
        <Attach bone="Head">
          <Actor name="hat" shape="box" />
        </Attach>
      </Suspended>
    </Guard>
  )
  const game = await start(scene(false))
  const onHead = placeOf(game.actor('hat'))
  await game.rerender(scene(true))
  await game.rerender(scene(false))
  expect(placeOf(game.actor('hat'))).toEqual(onHead)
  await game.rerender(scene(true))
  await game.rerender(scene(true, '/guard.glb?again'))
  expect(game.actor('hat').shown).toBe(false)
  await game.rerender(scene(false, '/guard.glb?again'))
  expect([game.actor('hat').shown, placeOf(game.actor('hat'))]).toEqual([true, onHead])
})

test("what is attached to a model is no part of that model's collider", async () => {
  async function massWith(children) {
    const game = await start(
      <Physics>
        <Guard animation={undefined} body="hull">
          <Attach bone="Head">{children}</Attach>
        </Guard>
      </Physics>,
    )
    await game.step()
    return game.actor('guard').body.mass
  }
  expect(await massWith(<Actor shape="box" position={[0, 2, 0]} />)).toBe(await massWith(null))
})
