import fc from 'fast-check'
import { Actor, animatorOf, Attach, Bone, createClip, Light, Picker, SkeletonView, useEngine, useTick } from 'footlight'
import { Box3, Frustum, Matrix4, MeshStandardMaterial, Plane, Raycaster, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import {
  expectSamePose,
  Guard,
  GUARD,
  mixed,
  placeOf,
  SEEN,
  skinOf,
  start,
  unasked,
  UNSEEN,
  verticesOf,
} from './animation-scene.js'
import { drawn, xOf } from './drawn.js'

const slide = (node, x) =>
  createClip('Slide', {
    [node]: [
      { time: 0, position: [0, 0, 0] },
      { time: 1, position: [x, 0, 0] },
    ],
  })

describe('copies', () => {
  test('share geometry and clips, and each has its own pose', async () => {
    const game = await start([<Guard key="a" />, <Guard key="b" name="other" animation="Attack" />])
    await game.step(18)
    const [a, b] = [game.actor('guard'), game.actor('other')]
    expect(skinOf(a).geometry).toBe(skinOf(b).geometry)
    expect(animatorOf(a).clips[0]).toBe(animatorOf(b).clips[0])
    expectSamePose(a, await mixed(GUARD, ['Run', 0.3]))
    expectSamePose(b, await mixed(GUARD, ['Attack', 0.3]))
  })

  test('one that is posed when asked has the very pose of one that is always posed', async () => {
    const game = await start([<Guard key="a" />, <Guard key="b" name="held" />])
    const [lazy, held] = [game.actor('guard'), game.actor('held')]
    animatorOf(held).bone('Head')
    for (let tick = 1; tick <= 20; tick++) {
      await game.step(1)
      for (const actor of [lazy, held]) actor.updateMatrixWorld()
      const [ours, theirs] = [lazy, held].map((actor) => {
        const { skeleton } = skinOf(actor)
        skeleton.update()
        return skeleton.bones.map((bone) => bone.quaternion.toArray())
      })
      expect(ours).toEqual(theirs)
      expectSamePose(lazy, await mixed(GUARD, ['Run', tick / 60]))
    }
    expect([skinOf(lazy).lazyPose, skinOf(held).lazyPose].map(Boolean)).toEqual([true, false])
  })

  test('none is culled while any vertex is in view, in any blend', async () => {
    const game = await start(<Guard clips={slide('Hips', 20)} rotation={[0.3, 1, 0]} scale={[1, 2, 3]} />)
    const actor = game.actor('guard')
    const names = fc.constantFrom('Idle', 'Run', 'Attack', 'Wave', 'Slide')
    const share = fc.integer({ min: 0, max: 100 }).map((n) => n / 100)
    const property = fc.property(names, names, share, share, (a, b, weight, time) => {
      animatorOf(actor).play({ blend: { [a]: weight, [b]: 1 - weight }, time, fade: 0 })
      actor.updateMatrixWorld()
      const { min, max } = new Box3().setFromPoints(verticesOf(actor, 400))
      for (let side = 0; side < 6; side++) {
        // All that is beyond the furthest vertex, less a millimetre.
        const normal = new Vector3().setComponent(side % 3, side < 3 ? 1 : -1)
        const plane = new Plane(normal, 1e-3 - normal.dot(side < 3 ? max : min))
        const frustum = new Frustum(plane, plane, plane, plane, plane, plane)
        expect(skinOf(actor).intersectsFrustum(frustum)).toBe(true)
        expect(frustum.intersectsBox(skinOf(actor).enclose(new Box3()))).toBe(true)
      }
    })
    fc.assert(property, { seed: 6, numRuns: 30 })
  })

  test('a clip that comes back keeps the box that it had, and leaves no trace of those between', async () => {
    const game = await start(<Guard clips={slide('Hips', 20)} />)
    const actor = game.actor('guard')
    const reachIn = (clip) => {
      animatorOf(actor).play({ clip, time: 0.3, fade: 0 })
      actor.updateMatrixWorld()
      return skinOf(actor).lazyPose.reach
    }
    const run = reachIn('Run')
    const size = run.clone()
    expect(reachIn('Slide').max.x).toBeGreaterThan(size.max.x + 15)
    reachIn('Attack')
    expect(reachIn('Run')).toBe(run)
    expect(run).toEqual(size)
    expectSamePose(actor, await mixed(GUARD, ['Run', 0.3]))
  })

  test('a node that is moved while no clip moves it rests there from then on', async () => {
    const game = await start(<Guard clips={slide('Hips', 20)} animation="Slide" />)
    const actor = game.actor('guard')
    const show = (clip) => {
      animatorOf(actor).play({ clip, time: 0.3, fade: 0 })
      actor.updateMatrixWorld(true)
    }
    show('Run')
    show('Slide')
    const turned = unasked(actor, 'LeftShin').rotateX(1).quaternion.toArray()
    show('Run')
    expect(unasked(actor, 'LeftShin').quaternion.toArray()).not.toEqual(turned)
    show('Slide')
    expect(unasked(actor, 'LeftShin').quaternion.toArray()).toEqual(turned)
  })

  test('one with no animation is culled by where its bones are now', async () => {
    const game = await start(<Guard animation={null} position={UNSEEN} />)
    await game.step(1)
    expect(game.engine.stats.drawCalls).toBe(0)
    game.actor('Hips').position.z = -55
    await game.step(1)
    expect(game.engine.stats.drawCalls).toBe(1)
  })
})

describe('out of view', () => {
  test('no bone is touched, and it is in the right pose on the frame that it comes into view', async () => {
    const game = await start(<Guard position={UNSEEN} />)
    await game.step(1)
    const shin = unasked(game.actor('guard'), 'LeftShin')
    const before = [shin.quaternion.toArray(), shin.matrixWorld.toArray()]
    await game.step(16)
    expect([shin.quaternion.toArray(), shin.matrixWorld.toArray()]).toEqual(before)
    game.actor('guard').teleport([0, 0, 0])
    game.camera.position.z = 5
    game.engine.step(1)
    const expected = (await mixed(GUARD, ['Run', 0.3])).getObjectByName('LeftShin').matrixWorld.elements
    shin.matrixWorld.elements.forEach((value, i) => expect(value).toBeCloseTo(expected[i], 4))
  })

  test('what a tick reads from bones, attached children and rays is the same as in view, at any frame rate', async () => {
    async function record(frameRate, turn) {
      const read = []
      function Reader() {
        const engine = useEngine()
        useTick(() => {
          engine.camera.rotation.y = turn
          const [held, plain, struck] = ['held', 'plain', 'struck'].map((name) => engine.actor(name))
          for (const actor of [held, plain, struck]) actor.position.y += 0.001
          const from = new Vector3(3, 0.3, 0)
          const ahead = new Vector3(0, 0, -1)
          read.push([
            animatorOf(held).bone('LeftFoot').quaternion.toArray(),
            placeOf(unasked(plain, 'LeftFoot')).toArray(),
            placeOf(engine.actor('torch')).toArray(),
            new Raycaster(from, ahead).intersectObject(struck)[0].distance,
            engine.system(Picker).cast(from, ahead).distance,
          ])
        })
        return null
      }
      const scene = (
        <>
          <Guard name="held" />
          <Guard name="plain" />
          <Guard name="struck" position={[3, -1, -5]} />
          <Guard>
            <Attach bone="LeftHand">
              <Actor name="torch" />
            </Attach>
          </Guard>
          <Reader />
        </>
      )
      await (await start(scene, { frameRate })).step(8)
      return read
    }
    const expected = await record(60, 0)
    expect(expected).toHaveLength(8)
    expect(expected[7][4]).toBeCloseTo(expected[7][3], 5)
    expect(expected[7][4]).not.toBe(expected[0][4])
    expect(await record(144, 0)).toEqual(expected)
    expect(await record(30, Math.PI)).toEqual(expected)
  })

  test('its shadow is redrawn while it moves, and not while it holds a pose', async () => {
    const scene = (speed) => (
      <>
        <Light position={[0, 3, 48]} range={10} shadow />
        <Guard position={UNSEEN} static animation={{ clip: 'Run', speed }} />
      </>
    )
    const game = await start(scene(1))
    await game.step(3)
    expect(game.engine.stats.shadowRedraws).toBeGreaterThan(0)
    await game.rerender(scene(0))
    await game.step(3)
    expect(game.engine.stats.shadowRedraws).toBe(0)
  })
})

test('the rigid parts of a static model are batched where its clip has them, and leave no ghost out of view', async () => {
  const clip = slide('Lantern', 1)
  const lantern = (position, animation = 'Slide') => (
    <Actor static model="/lantern.glb" position={position} clips={clip} animation={animation} />
  )
  const game = await start(lantern(SEEN))
  const seen = () => drawn(game.scene, game.camera).map((copy) => `${copy.batched} ${xOf(copy).toFixed(2)}`)
  game.engine.step(30)
  expect(seen()).toEqual(['true 0.50', 'true 0.50'])
  await game.rerender(lantern(UNSEEN))
  await game.step(6)
  expect(seen()).toEqual([])
  await game.rerender(lantern(SEEN))
  game.engine.step(6)
  expect(seen()).toEqual(['true 0.70', 'true 0.70'])
  await game.rerender(lantern(SEEN, null))
  await game.step(15)
  expect(seen()).toEqual(['true 0.00', 'true 0.00'])
})

test("an actor that its parent's clip moves is drawn in the clip's pose at once, with no tick", async () => {
  const game = await start(
    <Actor name="chest" clips={slide('lid', 20)}>
      <Actor name="lid" shape="box" />
    </Actor>,
  )
  const lid = game.actor('lid')
  for (const time of [0.25, 0.5]) {
    animatorOf(game.actor('chest')).play({ clip: 'Slide', time, fade: 0 })
    game.engine.scene.updateMatrixWorld()
    expect(lid.position.x).toBeCloseTo(20 * time)
    expect(lid.matrixWorld.elements[12]).toBeCloseTo(20 * time)
  }
})

test('a turn that each frame adds to a bone is drawn, and does not pile up', async () => {
  const game = await start(<Guard animation={{ clip: 'Run', time: 0.2, speed: 0 }} />)
  const animator = animatorOf(game.actor('guard'))
  const head = game.actor('Head')
  const drawnAs = new Matrix4()
  game.engine.tasks.add({ update: () => animator.bone('Head').rotateY(0.5), render: () => drawnAs.copy(head.matrix) })
  await game.step(5)
  const expected = (await mixed(GUARD, ['Run', 0.2])).getObjectByName('Head').rotateY(0.5)
  expected.updateMatrix()
  drawnAs.elements.forEach((value, i) => expect(value).toBeCloseTo(expected.matrix.elements[i], 4))
})

test('the skeleton view has a pyramid from each joint to its tip, and frees what it took', async () => {
  const game = await start(
    <>
      <Actor position={[1, 0, 0]}>
        <Bone name="Upper" length={2} rotation={[0, 0, -Math.PI / 2]}>
          <Bone name="Lower" length={0.5} rotation={[0, 0, Math.PI / 2]} />
        </Bone>
        <SkeletonView />
      </Actor>
      <Guard>
        <SkeletonView />
      </Guard>
    </>,
  )
  game.engine.step(10)
  const ends = (matrix: Matrix4) => [0, 1].map((y) => new Vector3(0, y, 0).applyMatrix4(matrix))
  const pyramids = drawn(game.scene).map(({ matrix }) => ends(matrix))
  const joins = (from, to) => pyramids.some(([base, apex]) => base.distanceTo(from) + apex.distanceTo(to) < 1e-4)
  expect(joins(new Vector3(1, 0, 0), new Vector3(3, 0, 0))).toBe(true)
  expect(joins(new Vector3(3, 0, 0), new Vector3(3, 0.5, 0))).toBe(true)
  expect(joins(placeOf(game.actor('LeftShin')), placeOf(game.actor('LeftFoot')))).toBe(true)
  await game.rerender(null)
  expect(game.engine.heaps.dump().filter(({ heap }) => heap !== 'engine')).toEqual([])
})

test('a skin is drawn from the origin only where that looks the same, and is put back', async () => {
  const hooked = Object.assign(new MeshStandardMaterial(), { onBeforeCompile: (shader) => shader })
  const cases = [{ scale: 2 }, { scale: [1, 2, 1] }, { scale: [-1, 1, 1] }, { material: hooked }]
  const game = await start(cases.map((props, i) => <Guard key={i} name={`guard${i}`} {...props} />))
  await game.step(1)
  const depths = cases.map((_, i) => {
    const skin = skinOf(game.actor(`guard${i}`))
    skin.onBeforeRender(null, game.scene, game.camera, skin.geometry, skin.material)
    const during = [skin.matrixWorld.elements[14], skin.bindMatrixInverse.elements[14]]
    skin.onAfterRender()
    expect(skin.matrixWorld.elements[14]).toBe(-5)
    return during
  })
  expect(depths).toEqual([
    [0, 0],
    [-5, 5],
    [-5, 5],
    [-5, 5],
  ])
})
