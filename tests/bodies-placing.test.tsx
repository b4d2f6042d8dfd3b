import { useRapier } from '@react-three/rapier'
import { Actor, Actors } from 'footlight'
import { createRandom } from 'footlight/core'
import { Joint, Physics, Trigger, usePhysics } from 'footlight/physics'
import { Box3, Matrix4, PlaneGeometry, Raycaster, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { Block, Crate, onFloor } from './physics-scene.js'
import { logged, play, quiet } from './play.js'

const assets = 'stories/public'
const probe = {}
const Probe = () => void Object.assign(probe, { casts: usePhysics(), world: useRapier().world })

describe('the collider matches what is drawn', () => {
  /** The largest gap between where rays meet the colliders and where they meet the meshes. */
  function mismatch(game) {
    const actor = game.actor('it')
    const centre = new Box3().setFromObject(actor).getCenter(new Vector3())
    const random = createRandom(2)
    let worst = 0
    for (let i = 0; i < 40; i++) {
      const direction = new Vector3(random() - 0.5, random() - 0.5, random() - 0.5).normalize()
      const origin = centre.clone().addScaledVector(direction, -30)
      const [seen] = new Raycaster(origin, direction).intersectObject(actor)
      worst = Math.max(worst, Math.abs(seen.distance - (probe.casts.castRay(origin, direction)?.distance ?? Infinity)))
    }
    return worst
  }
  const cases = [
    ['box', 'box'],
    ['sphere', 'sphere'],
    ['cylinder', 'cylinder'],
    ['capsule', 'capsule'],
    ['cylinder', 'hull'],
    ['sphere', 'world'],
  ]

  test.each(cases.flatMap((pair) => [true, false].map((isStatic) => [...pair, isStatic])))(
    'a %s with body %s (static: %s), as its props and its parents change',
    async (shape, body, isStatic) => {
      const game = await play(null)
      const steps = [
        [{}, { size: shape === 'sphere' ? 2 : [1, 3, 1] }],
        [{ position: [3, 1, 0], rotation: [0.3, 1, 0], scale: 2 }, { size: shape === 'sphere' ? 2 : [1, 3, 1] }],
        [
          { position: [3, 1, 0], rotation: [0.3, 1, 0], scale: 2 },
          { size: [1, 2, 1.5], position: [1, 0, 2], rotation: [1, 0, 2] },
        ],
        [{ scale: [1, 3, 0.5] }, { rotation: [0.5, 0.5, 0] }],
        [
          { scale: [-1, 1, 1], rotation: [0, 0, 1] },
          { scale: [1, -2, 1], rotation: [0.5, 0.5, 0] },
        ],
      ]
      for (const [outer, own] of steps) {
        await game.rerender(
          <Physics gravity={[0, 0, 0]}>
            <Probe />
            <group {...outer}>
              <Actor name="it" static={isStatic} shape={shape} body={body} {...own} />
            </group>
          </Physics>,
        )
        expect(mismatch(game)).toBeLessThan(0.04)
        const before = game.actor('it').matrixWorld.clone()
        await game.step(2)
        expect(mismatch(game)).toBeLessThan(0.04)
        game.actor('it').matrixWorld.elements.forEach((n, i) => expect(n).toBeCloseTo(before.elements[i], 4))
      }
    },
  )

  test('a body that is sized from its children follows them as they come and move', async () => {
    const game = await play(null)
    for (const heights of [[1], [3], [3, 5], [3]]) {
      const slabs = heights.map((y, i) => (
        <mesh key={i} position={[0, y, 0]}>
          <boxGeometry />
        </mesh>
      ))
      await game.rerender(
        <Physics>
          <Probe />
          <Actor static body="world">
            {slabs}
          </Actor>
        </Physics>,
      )
      await game.step()
      expect(probe.casts.castRay([0.1, 9, 0.2], [0, -1, 0]).point.y).toBeCloseTo(heights.at(-1) + 0.5)
    }
  })

  test('a model, a plane, a flat hull and meshes given as children all hold a crate up', async () => {
    const floors = [
      <Actor key={0} static shape="plane" size={4} body="box" />,
      <Actor key={1} static shape="plane" size={4} body="world" />,
      <Actor key={2} static geometry={new PlaneGeometry(4, 4).rotateX(-Math.PI / 2)} body="hull" />,
      <Actor key={3} static body="box">
        <mesh position={[0, -1, 0]}>
          <boxGeometry args={[4, 2, 4]} />
        </mesh>
      </Actor>,
    ]
    for (const floor of floors) {
      const game = await play(
        <Physics>
          {floor}
          <Crate model="/lantern.glb" shape={undefined} position={[0, 2, 0]} />
        </Physics>,
        { assets },
      )
      await game.step(90)
      expect(new Box3().setFromObject(game.actor('crate'), true).min.y).toBeCloseTo(0, 1)
    }
  })
})

describe('placing a body', () => {
  test('the position prop teleports only when its value changes; so do the ref and the handle', async () => {
    const game = await onFloor(<Crate position={[0, 3, 0]} />)
    const crate = game.actor('crate')
    await game.step(90)
    await game.show(<Crate position={[0, 3, 0]} />)
    await game.step()
    expect(crate.position.y).toBeCloseTo(0.5, 1)
    await game.show(<Crate position={[4, 3, 0]} />)
    await game.step()
    expect(crate.position.distanceTo(new Vector3(4, 3, 0))).toBeLessThan(0.01)
    crate.position.set(8, 5, 0)
    await game.step()
    expect(crate.position.x).toBeCloseTo(8)
    crate.body.teleport([-3, 9, 0], [0, 1, 0])
    expect([crate.position.y, crate.rotation.y, crate.body.velocity.length()]).toEqual([9, expect.closeTo(1), 0])
  })

  test('copies have a body each, which a render does not reset', async () => {
    const hits = []
    const row = (count) => (
      <Actors
        name="row"
        shape="box"
        position={[0, 1, 0]}
        body="box"
        onCollide={({ instanceId }) => hits.push(instanceId)}
        transforms={Array.from({ length: count }, (_, i) => [i * 2, 1 + i, 0])}
      />
    )
    const game = await onFloor(row(3))
    const heights = () =>
      Array.from(
        { length: game.actor('row').count },
        (_, i) => game.actor('row').getMatrixAt(i, new Matrix4()).elements[13],
      )
    await game.step(120)
    const last = game.actor('row').bodyAt(2)
    await game.show(row(2))
    await game.step()
    expect([heights(), [...new Set(hits)], last.exists]).toEqual([
      [expect.closeTo(-0.5, 1), expect.closeTo(-0.5, 1)],
      [0, 1, 2],
      false,
    ])
  })

  test('a handle does nothing after removal, and refuses what is not a number', async () => {
    const game = await onFloor(<Crate />)
    await game.step()
    const { body } = game.actor('crate')
    expect(() => body.applyImpulse([NaN, 0, 0])).toThrow("applyImpulse's impulse is [NaN, 0, 0]")
    await game.show(<Crate key="another" />)
    await game.step()
    body.applyImpulse([0, 99, 0])
    body.teleport([9, 9, 9])
    await game.step(5)
    expect([body.exists, body.velocity.length(), game.actor('crate').position.y]).toEqual([
      false,
      0,
      expect.closeTo(0.5, 1),
    ])
    const kept = game.actor('crate').body
    await game.unmount()
    kept.velocity = [1, 0, 0]
    expect(kept.exists).toBe(false)
  })

  test('nothing falls while the floor loads, and what stood elsewhere goes on', async () => {
    const old = [
      <Block key={0} position={[50, -0.5, 0]} />,
      <Crate key={1} name="old" position={[50, 2, 0]} />,
      <Crate key={2} name="exposed" position={[0, 40, 0]} />,
    ]
    const game = await play(<Physics>{old}</Physics>, { assets })
    await game.step()
    const loading = game.rerender(
      <Physics>
        {[...old, <Crate key={3} position={[0, 30, 0]} />, <Actor key={4} static model="/lantern.glb" body="world" />]}
      </Physics>,
    )
    game.engine.advance(1)
    const heights = () => ['old', 'exposed', 'crate'].map((name) => game.actor(name).position.y)
    expect(heights()).toEqual([expect.closeTo(0.5, 1), expect.closeTo(40, 1), 30])
    await loading
    await game.step(60)
    expect(heights().slice(1)).toEqual([expect.closeTo(35, 0), expect.closeTo(25, 0)])
  })

  test.each([
    [
      <Crate key={0} />,
      '<Actor name="crate"> has a body but no <Physics> above it. Wrap the scene in <Physics> from "footlight/physics".',
    ],
    [
      <Physics key={0}>
        <Crate body="cube" />
      </Physics>,
      'has body "cube". Give one of box, sphere',
    ],
    [
      <Physics key={0}>
        <Crate body={{ frition: 1 }} />
      </Physics>,
      'Did you mean "friction"?',
    ],
    [
      <Physics key={0}>
        <Crate body={{ density: NaN }} />
      </Physics>,
      'has body.density NaN',
    ],
    [
      <Physics key={0}>
        <Crate shape={undefined} />
      </Physics>,
      'has a body, but nothing to size it from',
    ],
    ...[[2, 2], '2', null].map((size) => [
      <Physics key={0}>
        <Trigger size={size} />
      </Physics>,
      `size is ${JSON.stringify(size).replace(',', ', ')}. Give one length or three`,
    ]),
    [<Physics key={0} substeps={0} />, '<Physics> has substeps 0'],
    [
      <Physics key={0}>
        <Trigger name="gate" size={-1} />
      </Physics>,
      '<Trigger name="gate"> cannot be made: size is',
    ],
    [
      <Physics key={0}>
        <Crate />
        <Joint type="hing" from="crate" />
      </Physics>,
      'Did you mean "hinge"?',
    ],
  ])('a mistake is reported once, and the game runs on (%#)', async (scene, message) => {
    const game = quiet(await play(null))
    await game.rerender(scene)
    await game.step(3)
    expect(logged(game)).toEqual([expect.stringContaining(message)])
  })
})
