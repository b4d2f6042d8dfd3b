import { RigidBody } from '@react-three/rapier'
import { Actor, Actors, useTask, useTick } from 'footlight'
import { createRandom } from 'footlight/core'
import { Physics } from 'footlight/physics'
import { StrictMode, Suspense, useRef } from 'react'
import { BoxGeometry, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { drawn } from './drawn.js'
import { Block, Crate, Floor, onFloor, trace } from './physics-scene.js'
import { play } from './play.js'

const G = 9.81

describe('motion', () => {
  test.each([1, 4])('a fall follows the formula with %i substeps', async (substeps) => {
    const game = await play(
      <Physics gravity={[0, -5, 0]} substeps={substeps}>
        <Crate position={[0, 0, 0]} />
      </Physics>,
    )
    await game.step(60)
    expect(game.actor('crate').position.y).toBeCloseTo(-2.5, 1)
    expect(game.actor('crate').body.velocity.y).toBeCloseTo(-5, 3)
  })

  test('an impulse gives impulse over mass, even before the first tick, and friction stops it by the formula', async () => {
    const game = await onFloor(
      <Crate size={[2, 0.5, 2]} position={[0, 0.25, 0]} body={{ density: 5, friction: 0.5 }} />,
    )
    const { body, position } = game.actor('crate')
    body.applyImpulse([40, 0, 0])
    await game.step(120)
    expect(body.mass).toBeCloseTo(10)
    expect(position.x).toBeCloseTo(4 ** 2 / (2 * 0.5 * G), 1)
  })

  test('a ball bounces to the square of its restitution', async () => {
    const game = await onFloor(<Crate shape="sphere" position={[0, 3.5, 0]} body={{ restitution: 0.7 }} />)
    const heights = await trace(game, 110, () => game.actor('crate').position.y - 0.5)
    expect(Math.max(...heights.slice(55))).toBeCloseTo(3 * 0.49, 0)
  })

  test('a body sleeps at rest unless it may not, and wakes when its floor goes', async () => {
    const bodies = [
      <Crate key={1} position={[0, 2.5, 0]} />,
      <Crate key={2} name="restless" position={[5, 0.5, 0]} body={{ canSleep: false }} />,
    ]
    const game = await onFloor([...bodies, <Block key={3} position={[0, 1.5, 0]} />])
    await game.step(240)
    expect([game.actor('crate').body.sleeping, game.actor('restless').body.sleeping]).toEqual([true, false])
    await game.show([...bodies, <Block key={3} position={[9, 1.5, 0]} />])
    await game.step(60)
    expect(game.actor('crate').position.y).toBeCloseTo(0.5, 1)
  })

  test.each([
    [undefined, true],
    [false, false],
  ])('a bullet with continuous %s is stopped by a thin wall: %s', async (continuous, stopped) => {
    const bullet = <Crate shape="sphere" size={0.1} position={[0, 2, 0]} body={{ velocity: [200, 0, 0], continuous }} />
    const game = await onFloor(
      <>
        {bullet}
        <Block size={[0.05, 9, 9]} position={[5, 2, 0]} />
      </>,
    )
    await game.step(10)
    expect(game.actor('crate').position.x < 5).toBe(stopped)
  })

  test.each([1, 3])('a kinematic platform moved in a tick carries a crate, with %i substeps', async (substeps) => {
    function Platform() {
      const ref = useRef(null)
      useTick((step) => ref.current.position.add(new Vector3(step, step / 2, 0)))
      return (
        <Actor
          ref={ref}
          shape="box"
          size={[4, 0.2, 4]}
          position={[0, 0.9, 0]}
          body={{ kinematic: true, friction: 1 }}
        />
      )
    }
    const game = await onFloor(
      <>
        <Platform />
        <Crate position={[0, 1.5, 0]} />
      </>,
      {},
      { substeps },
    )
    await game.step(120)
    expect(game.actor('crate').position.distanceTo(new Vector3(2, 2.5, 0))).toBeLessThan(0.12)
  })

  test.each(['mounts', 'is moved'])(
    'a wall that %s into a sleeping body pushes it out, and wakes no other',
    async (how) => {
      const scene = (x?) => (
        <>
          <Crate />
          <Crate name="beside" position={[-1.7, 0.5, 3]} />
          {x !== undefined && <Block size={[1, 4, 10]} position={[x, 2, 0]} />}
        </>
      )
      const game = await onFloor(scene(how === 'mounts' ? undefined : -9))
      await game.step(200)
      expect(game.actor('crate').body.sleeping).toBe(true)
      await game.show(scene(-0.7))
      await game.step(60)
      expect(game.actor('crate').position.x).toBeCloseTo(0.3, 1)
      expect(game.actor('beside').body.sleeping).toBe(true)
    },
  )

  test('a world body whose triangles are far from its origin pushes a sleeping body out too', async () => {
    const crate = <Crate key="crate" position={[0.1, 0.5, 0]} />
    const wall = new BoxGeometry(1, 4, 10).translate(-0.7, 2, 0)
    const game = await onFloor([crate])
    await game.step(200)
    await game.show([crate, <Actor key="wall" static geometry={wall} body="world" />])
    await game.step(60)
    expect(game.actor('crate').position.x).toBeCloseTo(0.3, 1)
  })

  test('a change of gravity wakes what sleeps', async () => {
    const game = await onFloor(<Crate />)
    await game.step(200)
    await game.rerender(
      <Physics gravity={[0, 5, 0]}>
        <Floor />
        <Crate />
      </Physics>,
    )
    await game.step(60)
    expect(game.actor('crate').position.y).toBeCloseTo(3, 0)
  })

  test('groups decide who meets whom', async () => {
    const bodies = [{}, { ignores: ['glass'] }, { collidesWith: ['default'] }, { group: 'ghost' }]
    const game = await onFloor([
      <Block key="glass" size={[20, 0.2, 4]} position={[0, 1.9, 0]} body={{ group: 'glass', ignores: ['ghost'] }} />,
      ...bodies.map((body, i) => <Crate key={i} name={`${i}`} position={[i * 2, 3, 0]} body={body} />),
    ])
    await game.step(90)
    expect(bodies.map((_, i) => Math.round(game.actor(`${i}`).position.y - 0.5) + 0)).toEqual([2, 0, 0, 0])
  })

  test('a pile of 100 ends bit for bit the same at 30, 60 and 144 frames a second', async () => {
    const pile = async (frameRate, Wrap = Suspense) => {
      const random = createRandom(1)
      const shapes = ['box', 'sphere', 'cylinder', 'capsule']
      const bodies = Array.from({ length: 100 }, (_, i) => (
        <Actor
          key={i}
          tags={['pile']}
          shape={shapes[i % 4]}
          size={[0.6, i % 4 === 1 ? 0.6 : 1, 0.6]}
          body={shapes[i % 4]}
          position={[random() * 2, 1 + i * 0.4, random() * 2]}
          rotation={[random(), random(), 0]}
        />
      ))
      const game = await play(
        <Wrap>
          <Physics>
            <Floor />
            <group position={[1, 0, 0]}>{bodies}</group>
          </Physics>
        </Wrap>,
        { frameRate },
      )
      await game.step(300)
      return game.engine.tagged('pile').flatMap(({ position, quaternion }) => [...position, ...quaternion])
    }
    const at60 = await pile(60)
    expect(Math.max(...at60.filter((_, i) => i % 7 === 1))).toBeLessThan(4)
    expect([await pile(30), await pile(144), await pile(60, StrictMode)]).toEqual([at60, at60, at60])
  })

  test('actors, copies and plain rigid bodies are all drawn moving evenly at 144 Hz', async () => {
    const frames = []
    const Watch = () =>
      void useTask({ postRender: () => frames.push(drawn(game.scene).map(({ matrix }) => matrix.elements[12])) })
    const body = { velocity: [3, 0, 0] }
    const game = await play(
      <Physics gravity={[0, 0, 0]}>
        <Crate body={body} />
        <Actors shape="box" transforms={[[0, 5, 0]]} body={body} />
        <RigidBody position={[0, 9, 0]} linearVelocity={[3, 0, 0]}>
          <mesh>
            <boxGeometry />
          </mesh>
        </RigidBody>
        <Watch />
      </Physics>,
      { frameRate: 144 },
    )
    await game.step(30)
    for (let i = 6; i < frames.length; i++)
      for (let n = 0; n < 3; n++) expect(frames[i][n] - frames[i - 1][n]).toBeCloseTo(3 / 144, 4)
  })
})

test('the bodies of an <Actors> are one entry on the heap, as large as those of as many actors', async () => {
  const places = (count) => Array.from({ length: count }, (_, i) => [2 * i, 0, 0])
  const scene = (count) => (
    <Physics>
      <Actor name="one" shape="box" body="box" position={[0, 5, 0]} />
      <Actors name="many" shape="box" body="box" transforms={places(count)} />
    </Physics>
  )
  const game = await play(null)
  const bodies = () => game.engine.heaps.dump().filter(({ kind }) => kind === 'body')
  for (const count of [20, 7, 0, 3]) {
    await game.rerender(scene(count))
    await game.step(1)
    await game.engine.load(await game.engine.save())
    const [one, ...rest] = bodies()
    expect(one.name).toBe('one')
    expect(rest.map(({ name, bytes }) => [name, bytes])).toEqual(count > 0 ? [['many', count * one.bytes]] : [])
  }
  await game.rerender(null)
  expect(bodies()).toEqual([])
})

test('the heap lists a body without a name by the shape that it has now', async () => {
  const game = await onFloor(<Block body="box" />)
  await game.step()
  await game.show(<Block body="sphere" />)
  await game.step()
  expect(game.engine.heaps.dump('physics').map(({ name }) => name)).toEqual(['floor', 'sphere'])
})
