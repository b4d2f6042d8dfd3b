import { useFrame } from '@react-three/fiber'
import { useEngine, useSaved, useTick } from 'footlight'
import { usePhysics } from 'footlight/physics'
import { useRef } from 'react'
import { expect, test } from 'vitest'
import { Block, Crate, onFloor } from './physics-scene.js'

function Cursor({ seen = [] }) {
  const physics = usePhysics()
  useFrame(() => void seen.push(physics.castRay([0, 5, 0], [0, -1, 0])?.actor.name))
  return null
}

/** It is moved up against the crate in its first tick. */
function Paddle() {
  const ref = useRef(null)
  useTick(() => void (ref.current.position.x = -0.95))
  return <Crate ref={ref} name="paddle" position={[-3, 0.5, 0]} body={{ kinematic: true }} />
}

function Court() {
  const engine = useEngine()
  const [served, setServed] = useSaved('served', false)
  useTick(() => setServed(engine.tick >= 2))
  return (
    <>
      <Cursor />
      <Crate />
      {served && <Paddle />}
    </>
  )
}

test('a cast in useFrame leaves the game the same at any frame rate', async () => {
  const places = []
  for (const frameRate of [5, 60]) {
    const game = await onFloor(<Court />, { frameRate })
    await game.step(10)
    places.push(game.actor('crate').position.toArray())
  }
  expect(places[1]).toEqual(places[0])
})

test('a cast in useFrame meets what is built during a pause, unless that would spoil a recording', async () => {
  const seen = []
  const scene = (name) => [<Cursor key="cursor" seen={seen} />, name && <Block key={name} name={name} />]
  const game = await onFloor(scene())
  const build = async (name) => {
    await game.show(scene(name))
    await game.step()
    return seen.at(-1)
  }
  await game.step()
  game.engine.pause()
  expect(await build('wall')).toBe('wall')
  await game.engine.record()
  expect(await build('tower')).toBe('floor')
})
