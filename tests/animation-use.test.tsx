import { Actor, animatorOf, Attach, useSaved, useTick } from 'footlight'
import { Physics } from 'footlight/physics'
import { StrictMode, useState } from 'react'
import { Box3, Vector3 } from 'three'
import { describe, expect, test, vi } from 'vitest'
import { expectSamePose, GUARD, Guard, mixed, SEEN, skinOf, start, UNSEEN } from './animation-scene.js'
import { logged } from './play.js'

const close = (numbers) => numbers.map((value) => expect.closeTo(value, 4))
const read = (node) => [...node.position, ...node.quaternion, node.rotation.x, ...node.matrixWorld.elements]

async function running(time, position) {
  const model = await mixed(GUARD, ['Run', time])
  model.position.fromArray(position)
  model.updateMatrixWorld(true)
  return model
}

describe.each([
  ['in view', SEEN],
  ['out of view', UNSEEN],
])("three's own ways of reading a model %s", (_, position) => {
  test.each([
    ['the actor', (game) => game.actor('guard').getObjectByName('LeftShin')],
    ['the scene', (game) => game.scene.getObjectByName('LeftShin')],
    ['the game', (game) => game.actor('LeftShin')],
    ['its skin', (game) => skinOf(game.actor('guard')).skeleton.getBoneByName('LeftShin')],
  ])('a bone that %s finds by name is posed, and stays so', async (_by, find) => {
    const game = await start(<Guard position={position} />)
    game.engine.step(12)
    const shin = find(game)
    expect(read(shin)).toEqual(close(read((await running(0.2, position)).getObjectByName('LeftShin'))))
    game.engine.step(6)
    expect(read(shin)).toEqual(close(read((await running(0.3, position)).getObjectByName('LeftShin'))))
  })

  test('a walk of the actor, or of its skeleton, meets posed bones', async () => {
    const game = await start(<Guard position={position} />)
    const bones = (root) => {
      const found = []
      root.traverse((node) => node.isBone && found.push(...read(node)))
      return found
    }
    game.engine.step(12)
    expect(bones(game.actor('guard'))).toEqual(close(bones(await running(0.2, position))))
    game.engine.step(6)
    const skin = skinOf(game.actor('guard'))
    expect(skin.skeleton.bones.flatMap(read)).toEqual(
      close(skinOf(await running(0.3, position)).skeleton.bones.flatMap(read)),
    )
    expect(skin.lazyPose).not.toBeNull()
  })

  test.each([true, false])('a box round it is that of its pose, with precise %s', async (precise) => {
    const game = await start(<Guard position={position} />)
    game.engine.step(12)
    const corners = (root) => {
      const { min, max } = new Box3().setFromObject(root, precise)
      return [...min, ...max]
    }
    expect(corners(game.actor('guard'))).toEqual(close(corners(await running(0.2, position))))
    game.actor('LeftShin')
    corners(game.actor('guard'))
    game.engine.step(6)
    expect(corners(game.actor('guard'))).toEqual(close(corners(await running(0.3, position))))
  })
})

test('a bone that was found before anything played is posed out of view', async () => {
  const game = await start(<Guard position={UNSEEN} animation={null} />)
  const shin = game.actor('LeftShin')
  await game.rerender(<Guard position={UNSEEN} />)
  game.engine.step(12)
  expect(read(shin)).toEqual(close(read((await running(0.2, UNSEEN)).getObjectByName('LeftShin'))))
})

test('an inline object that is rendered on every tick plays as a constant one does', async () => {
  const onEnd = vi.fn()
  function Restless() {
    const [ticks, setTicks] = useState(0)
    useTick(() => setTicks((count) => count + 1))
    const events = [{ name: 'hit', time: 0.1 }]
    return <Guard animation={{ clip: 'Attack', loop: false, time: 0, speed: 2 + ticks * 1e-9, events, onEnd }} />
  }
  const game = await start(<Restless />)
  for (let i = 0; i < 9; i++) await game.step(1)
  expectSamePose(game.actor('guard'), await mixed(GUARD, ['Attack', 0.3]))
  for (let i = 0; i < 40; i++) await game.step(1)
  expect(onEnd).toHaveBeenCalledOnce()
})

test.each([30, 60, 144])('onEnd may set state, replay and unmount, at %i Hz', async (frameRate) => {
  const ends = []
  function Fighter() {
    const [count, setCount] = useState(0)
    const onEnd = (clip) => {
      ends.push(clip)
      setCount(count + 1)
    }
    const clip = ['Attack', 'Wave', 'Attack'][count]
    return clip && <Guard static animation={{ clip, loop: false, speed: 8, fade: 1, onEnd }} />
  }
  const game = await start(
    <StrictMode>
      <Fighter />
    </StrictMode>,
    { frameRate },
  )
  for (let i = 0; i < 30; i++) await game.step(2)
  expect(ends).toEqual(['Attack', 'Wave', 'Attack'])
  expect(game.engine.stats.actors).toBe(0)
  expect(logged(game)).toEqual([])
})

test('changes in mid-fade keep the weights summing to one', async () => {
  const game = await start(<Guard />)
  const animator = animatorOf(game.actor('guard'))
  await game.step(1)
  for (const animation of ['Walk', 'Idle', 'Run', { clip: 'Attack', loop: false }, 'Walk', 'Attack', 'Idle']) {
    await game.rerender(<Guard animation={animation} />)
    await game.step(3)
    expect(animator.save().tracks.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 9)
  }
  await game.step(12)
  expect(animator.save().tracks).toHaveLength(1)
})

test('a file of clips that fails is reported, and the own clips still play', async () => {
  const game = await start(<Guard clips={{ Parry: '/missing.glb' }} />)
  await game.step(6)
  await game.rerender(<Guard clips={{ Parry: '/missing.glb' }} animation="Parry" />)
  await game.step(6)
  expect(logged(game)[0]).toContain('missing.glb')
  expectSamePose(game.actor('guard'), await mixed(GUARD, ['Run', 0.2]))
})

test('the animator replays a clip that has ended', async () => {
  const game = await start(<Guard animation={null} />)
  const animator = animatorOf(game.actor('guard'))
  const onEnd = vi.fn()
  animator.play('Attack', { loop: false, speed: 4, onEnd })
  await game.step(30)
  animator.play('Attack', { loop: false, speed: 4, onEnd })
  await game.step(30)
  expect(onEnd).toHaveBeenCalledTimes(2)
})

test('one with a body falls while it plays, and takes what it holds along', async () => {
  const game = await start(
    <Physics>
      <Guard body="box" position={UNSEEN}>
        <Attach bone="LeftHand">
          <Actor name="torch" />
        </Attach>
      </Guard>
    </Physics>,
  )
  await game.step(18)
  const guard = game.actor('guard')
  expect(guard.position.y).toBeLessThan(-1.3)
  const hand = (await running(0.3, guard.position.toArray())).getObjectByName('LeftHand')
  expect([...game.actor('torch').getWorldPosition(new Vector3())]).toEqual(
    close([...hand.getWorldPosition(new Vector3())]),
  )
  expect(logged(game)).toEqual([])
})

test("a clip's events go to its own onEvent, though an earlier one in that tick plays another clip", async () => {
  const heard = []
  const game = await start(<Guard />)
  const animator = animatorOf(game.actor('guard'))
  const onEvent = (name) => {
    heard.push(name)
    if (name === 'hit') animator.play('Wave', { onEvent: (stray) => heard.push(`stray ${stray}`) })
  }
  animator.play('Attack', { events: ['hit', 'grunt'].map((name) => ({ name, time: 0.1 })), onEvent })
  await game.step(10)
  expect(heard).toEqual(['hit', 'grunt'])
})

test.each([
  ['setWeight', (animator) => animator.setWeight('Wave', 0.2)],
  ['restore', (animator) => animator.restore(animator.save())],
])("after %s the prop's callbacks are still those of the latest render, also after a load", async (_, adjust) => {
  const heard = []
  function Walker() {
    const [count, setCount] = useSaved('count', 0)
    useTick(() => setCount(Math.min(count + 1, 15)))
    const events = [{ name: 'step', time: 0.5 }]
    return <Guard animation={{ clip: 'Walk', events, onEvent: () => heard.push(count) }} />
  }
  const game = await start(<Walker />)
  adjust(animatorOf(game.actor('guard')))
  await game.step(10)
  const save = await game.engine.save()
  await game.step(50)
  await game.engine.load(save)
  await game.step(50)
  expect(heard).toEqual([15, 15])
})

test('a load warns when it loses the callbacks that play was given, and only then', async () => {
  const [game, other] = [await start(<Guard />), await start(<Guard />)]
  const onEnd = vi.fn()
  animatorOf(game.actor('guard')).play('Attack', { loop: false, onEnd })
  await game.step(50)
  const inSwing = await game.engine.save()
  await game.engine.load(inSwing)
  await game.step(15)
  await other.engine.load(await game.engine.save())
  expect([onEnd.mock.calls.length, logged(game, 'warn'), logged(other, 'warn')]).toEqual([1, [], []])
  await other.engine.load(inSwing)
  expect(logged(other, 'warn')).toEqual([expect.stringMatching(/"guard".*"Attack".*onEnd.*animation prop/)])
})
