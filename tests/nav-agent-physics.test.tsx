import { Actor, NavAgent, NavGraph, useFpsControls } from 'footlight'
import { Physics, Trigger } from 'footlight/physics'
import { StrictMode } from 'react'
import { expect, test } from 'vitest'
import { graphOf } from './nav-agent-scene.js'
import { Block, Crate, Floor, onFloor, trace } from './physics-scene.js'
import { logged, play } from './play.js'

const line = graphOf({ 1: [0, -4], 2: [0, 4] }, '1-2')

const Guard = (props) => (
  <NavGraph graph={line}>
    <NavAgent name="guard" position={[0, 0, -4]} speed={2} to={2} {...props} />
  </NavGraph>
)

function Player({ z }) {
  useFpsControls({ position: [0, 0, z] })
  return null
}

test.each([1, 0.2])('it pushes a crate of %s m and sets off a trigger, and both name it', async (size) => {
  const events: string[] = []
  const note = (what) => (event) => event.other.name !== 'floor' && events.push(`${what} ${event.other.name}`)
  const game = await play(
    <StrictMode>
      <Physics>
        <Floor />
        <Trigger position={[0, 0.5, -2]} onEnter={note('enter')} onLeave={note('leave')} />
        <Crate size={size} position={[0, size / 2, 2]} onCollide={note('crate meets')} />
        <Guard onCollide={note('guard meets')} />
      </Physics>
    </StrictMode>,
  )
  await game.step(260)
  expect(events.slice(0, 2)).toEqual(['enter guard', 'leave guard'])
  expect(new Set(events.slice(2))).toEqual(new Set(['crate meets guard', 'guard meets crate']))
  expect(game.actor('crate').position.z).toBeGreaterThan(4.2)
  expect(game.actor('crate').position.y).toBeCloseTo(size / 2, 1)
  expect(logged(game)).toEqual([])
})

test("a child's body goes with it", async () => {
  const game = await onFloor(
    <Guard>
      <Actor name="armour" shape="box" position={[0, 1, 0]} body="box" />
    </Guard>,
  )
  await game.step(60)
  expect(game.actor('armour').position.toArray()).toEqual([0, 1, 0])
  expect(game.actor('armour').body.velocity.z).toBeCloseTo(2)
})

test('with body off it meets nothing, and its body goes with it', async () => {
  const game = await onFloor([<Crate key="crate" />, <Guard key="guard" body={false} />])
  const bodies = () => game.engine.heaps.dump().filter(({ name }) => name === 'guard').length
  await game.step(150)
  expect(game.actor('crate').position.z).toBeCloseTo(0)
  await game.show(<Guard key="guard" />)
  expect(bodies()).toBe(1)
  await game.show(null)
  expect(bodies()).toBe(0)
})

test('it neither crushes the player against a wall nor pushes it through', async () => {
  const game = await onFloor(
    <>
      <Block size={[6, 3, 0.1]} position={[0, 1.5, 4.35]} />
      <Player z={3.8} />
      <Guard />
    </>,
  )
  const places = await trace(game, 270, () => game.actor('player').position.clone())
  expect(Math.max(...places.map(({ z }) => z))).toBeLessThan(4.05)
  expect(Math.max(...places.map(({ y }) => Math.abs(y)))).toBeLessThan(0.05)
  await game.hold('forward', { ticks: 60 })
  expect(game.actor('player').position.z).toBeLessThan(1)
})

test('it stops the player in a narrow passage, but not for good', async () => {
  const game = await onFloor(
    <>
      <Block size={[1, 3, 12]} position={[-0.9, 1.5, 0]} />
      <Block size={[1, 3, 12]} position={[0.9, 1.5, 0]} />
      <Player z={-3} />
      <Guard to={null} />
    </>,
  )
  await game.hold('forward', { ticks: 30 })
  expect(game.actor('player').position.z).toBeGreaterThan(-3.5)
  await game.hold('forward', { ticks: 50 })
  expect(game.actor('player').position.z).toBeLessThan(-5)
})
