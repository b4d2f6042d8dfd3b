import {
  Actor,
  Actors,
  NavAgent,
  NavGraph,
  CinematicCamera,
  ThirdPersonCamera,
  TopDownCamera,
  useFpsControls,
  useInput,
  useTask,
  useThirdPersonControls,
  type ActorObject,
} from 'footlight'
import { playJournal, recordJournal } from 'footlight/core'
import { createNavGraph, createRandom } from 'footlight/core'
import { Physics } from 'footlight/physics'
import { Fragment, useLayoutEffect, useRef } from 'react'
import { Box3, MeshBasicMaterial, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { logged, play, quiet } from './play.js'

const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits))
const viewOf = ({ position, quaternion, fov }) => [...position, ...quaternion, fov]

let hero
let mouse
function Hero({ position, ...options }) {
  const walker = useThirdPersonControls('hero', options)
  useLayoutEffect(() => void (hero = walker))
  return (
    <Actor name="hero" position={position}>
      <Actor shape="capsule" size={[0.6, 1.8, 0.6]} position={[0, 0.9, 0]} />
    </Actor>
  )
}
function Mouse() {
  const input = useInput()
  useLayoutEffect(() => void (mouse = input.mouse))
  return null
}
const Frames = ({ onDraw }) => void useTask({ render: onDraw })

test('a controlled actor is as fast in every direction, even under a camera that looks straight down, and faces its way', async () => {
  const game = await play([<Hero key={1} />, <TopDownCamera key={2} target="hero" tilt={0} />])
  await game.hold('right', { ticks: 2 })
  expect(game.actor('hero').rotation.y).toBeCloseTo((2 * 12) / 60)
  await game.hold(['back', 'left', 'sprint'], { ticks: 30 })
  expect(hero.velocity.toArray()).toEqual(near([-8 * Math.SQRT1_2, 0, 8 * Math.SQRT1_2]))
  expect(game.actor('hero').getWorldDirection(new Vector3()).toArray()).toEqual(near([-Math.SQRT1_2, 0, Math.SQRT1_2]))
})

test('a third-person camera pulls in at once and eases back out', async () => {
  const game = await play([
    <Hero key={1} />,
    <ThirdPersonCamera key={2} target="hero" pitch={0} recovery={0.5} />,
    <Actor key={3} name="wall" shape="box" size={[9, 9, 1]} position={[0, 0, 9]} />,
  ])
  expect(game.camera.position.toArray()).toEqual(near([0, 1.5, 4]))
  game.actor('wall').position.z = 2.5
  await game.step(1)
  expect(game.camera.position.z).toBeCloseTo(1.95)
  game.actor('wall').position.z = 9
  await game.step(30)
  expect(game.camera.position.z).toBeCloseTo(4 - 2.05 / Math.E)
})

test('the mouse swings it in a frame with no tick, the actor walks that way, and a recording plays back', async () => {
  let drawn
  const scene = [
    <Hero key={1} />,
    <ThirdPersonCamera key={2} target="hero" pitch={0} />,
    <Mouse key={3} />,
    <Frames key={4} onDraw={() => (drawn = game.camera.position.toArray())} />,
  ]
  const game = await play(scene)
  const recording = recordJournal(game.engine)
  mouse.x = Math.PI / 2 / 0.002
  game.engine.advance(0.001)
  expect([game.engine.tick, drawn]).toEqual([0, near([-4, 1.5, 0])])
  await game.hold('forward', { ticks: 30 })
  expect(game.actor('hero').position.toArray()).toEqual(near([2, 0, 0]))
  const again = await play(scene, { frameRate: 144 })
  playJournal(again.engine, recording.stop(), game.engine.tick)
  await again.step(30)
  expect(viewOf(again.camera)).toEqual(viewOf(game.camera))
})

test('in a small room no corner of the near plane is ever drawn in a wall', async () => {
  const room = new Box3(new Vector3(-2, 0, -2), new Vector3(2, 2.2, 2))
  const sides = [
    [-2.5, 0, 0],
    [2.5, 0, 0],
    [0, 0, -2.5],
    [0, 0, 2.5],
    [0, -0.5, 0],
    [0, 2.7, 0],
  ]
  let [frames, outside] = [0, 0]
  const check = () => {
    frames++
    for (const x of [-1, 1])
      for (const y of [-1, 1]) if (!room.containsPoint(new Vector3(x, y, -1).unproject(game.camera))) outside++
  }
  const game = await play(
    <Physics>
      {sides.map((position, i) => (
        <Actor key={i} static body="box" shape="box" position={position} size={position.map((n) => (n ? 1 : 9))} />
      ))}
      <Hero />
      <ThirdPersonCamera target="hero" shoulder={0.5} />
      <Mouse />
      <Frames onDraw={check} />
    </Physics>,
    { camera: { near: 0.2 } },
  )
  const random = createRandom(3)
  game.engine.journal.post('action', { name: 'forward', value: 1 })
  for (let i = 0; i < 900; i++) {
    if (i % 20 === 0) Object.assign(mouse, { x: (random() - 0.5) * 1500, y: (random() - 0.5) * 700 })
    game.engine.advance(1 / 144)
  }
  expect([frames, outside]).toEqual([900, 0])
})

test('inside Physics the actor jumps, lands and crouches, and a cutscene stops it', async () => {
  const scene = (cutscene) => (
    <Physics>
      <Actor static body="box" shape="box" size={[40, 1, 40]} position={[0, -0.5, 0]} />
      <Hero />
      <ThirdPersonCamera target="hero" />
      <CinematicCamera active={cutscene} />
    </Physics>
  )
  const game = await play(scene(false))
  await game.step(10)
  await game.press('jump')
  await game.step(15)
  expect([hero.grounded, game.actor('hero').position.y > 0.5]).toEqual([false, true])
  await game.hold('crouch', { ticks: 70 })
  expect([hero.grounded, hero.crouching]).toEqual([true, true])
  await game.rerender(scene(true))
  await game.hold('forward', { ticks: 30 })
  expect(game.actor('hero').position.z).toBeCloseTo(0)
})

test('a third-person camera passes through agents and small things that can move, and through nothing else', async () => {
  const position = [0, 1.5, 2]
  const graph = createNavGraph([{ id: 1, position: [0, 0, 2], reachable: [] }])
  const distanceWith = async (between) =>
    (await play([<Hero key={1} />, <ThirdPersonCamera key={2} target="hero" pitch={0} />, between])).camera.position.z
  const guard = (
    <NavGraph key={3} graph={graph}>
      <NavAgent position={[0, 0, 2]}>
        <Actor shape="box" size={[1, 2, 1]} position={[0, 1, 0]} />
      </NavAgent>
    </NavGraph>
  )
  expect(await distanceWith(guard)).toBe(4)
  expect(await distanceWith(<Actor key={3} shape="sphere" size={0.4} position={position} />)).toBe(4)
  expect(await distanceWith(<Actors key={3} shape="box" transforms={[{ position, scale: 0.2 }]} />)).toBe(4)
  expect(await distanceWith(<Actor key={3} static shape="box" size={0.4} position={position} />)).toBeCloseTo(1.75)
  expect(await distanceWith(<Actor key={3} shape="box" size={0.4} scale={2} position={position} />)).toBeCloseTo(1.55)
  expect(
    await distanceWith(<Actors key={3} shape="box" size={0.2} transforms={[{ position, scale: 5 }]} />),
  ).toBeCloseTo(1.45)
})

test('glass stops a third-person camera, and a glow does not', async () => {
  const distanceWith = async (material) => {
    const pane = <Actor key={3} static shape="box" size={[4, 4, 0.4]} position={[0, 1.5, 2]} material={material} />
    return (await play([<Hero key={1} />, <ThirdPersonCamera key={2} target="hero" pitch={0} />, pane])).camera.position
      .z
  }
  expect(await distanceWith({ opacity: 0.3 })).toBeCloseTo(1.75)
  expect(await distanceWith(new MeshBasicMaterial({ transparent: true, depthWrite: false }))).toBe(4)
})

test('controls that are called outside a <Physics> of the same game get one warning', async () => {
  const outside = quiet(await play([<Hero key={1} />, <Physics key={2} />]))
  await outside.step(5)
  expect(logged(outside, 'warn')).toEqual([expect.stringMatching(/"hero" passes through walls.*outside <Physics>/)])
  for (const scene of [
    <Hero key={1} />,
    <Physics key={2}>
      <Hero />
    </Physics>,
  ]) {
    const game = await play(scene)
    await game.step(5)
    expect(logged(game, 'warn')).toEqual([])
  }
})

test.each(['first', 'third'])('outside <Physics>, a load brings back the speed of a %s-person walk', async (person) => {
  let controls
  function First() {
    const player = useFpsControls()
    useLayoutEffect(() => void (controls = player))
    return null
  }
  const game = await play(person === 'first' ? <First /> : <Hero />)
  const motion = () => {
    const { groundSpeed, velocity } = controls ?? hero
    return [groundSpeed, ...velocity]
  }
  await game.step(1)
  const standing = await game.engine.save()
  await game.hold('forward', { ticks: 5 })
  const walking = await game.engine.save()
  await game.engine.load(standing)
  expect(motion()).toEqual(near([0, 0, 0, 0]))
  await game.engine.load(walking)
  expect(motion()).toEqual(near([4, 0, 0, -4]))
})

function Ferry({ velocity }: { velocity: Vector3 }) {
  const ferry = useRef<ActorObject>(null)
  useTask({ tick: (step) => void ferry.current?.position.addScaledVector(velocity, step) })
  return (
    <Actor ref={ferry} name="ferry" shape="box" size={[4, 1, 4]} position={[0, -0.5, 0]} body={{ kinematic: true }} />
  )
}

test('a jump on a platform in steady motion is the same as one on still ground', async () => {
  const arcOn = async (velocity: Vector3): Promise<number[]> => {
    const game = await play(
      <Physics>
        <Ferry velocity={velocity} />
        <Hero position={[0, 0, 0]} />
      </Physics>,
    )
    const aboard = (): Vector3 => game.actor('hero').position.clone().sub(game.actor('ferry').position)
    await game.step(10)
    const start = aboard()
    await game.hold('jump', { ticks: 20 })
    const aloft = aboard().sub(start)
    await game.step(60)
    return [...aloft, ...aboard().sub(start)]
  }
  expect(await arcOn(new Vector3(8, 2, 0))).toEqual(near(await arcOn(new Vector3()), 3))
})

test("a character's body.teleport turns it too, in the world's space", async () => {
  const game = await play(
    <Physics>
      <Actor rotation={[0, 0.5, 0]}>
        <Hero position={[0, 0, 0]} />
      </Actor>
    </Physics>,
  )
  await game.step(1)
  hero.body.teleport([3, 0, 3], [0, Math.PI / 2, 0])
  await game.step(1)
  expect(game.actor('hero').getWorldDirection(new Vector3()).toArray()).toEqual(near([1, 0, 0]))
})

test.each([Physics, Fragment])(
  'under a turned parent it walks as the camera says and faces its way (%#)',
  async (Around) => {
    const game = await play(
      <Around>
        <Actor rotation={[0, 1, 0]} scale={2}>
          <Hero position={[0, 0, 0]} />
        </Actor>
        <Actor static shape="plane" size={20} body={Around === Physics ? 'box' : undefined} />
      </Around>,
    )
    await game.hold('forward', { ticks: 30 })
    expect(game.actor('hero').getWorldPosition(new Vector3()).toArray()).toEqual(near([0, 0, -2], 2))
    expect(game.actor('hero').getWorldDirection(new Vector3()).toArray()).toEqual(near([0, 0, -1]))
  },
)

test('pitch limits of a right angle let it look almost straight down', async () => {
  const down = -Math.PI / 2
  const game = await play(<ThirdPersonCamera target={[0, 0, 0]} pitch={down} minPitch={down} maxPitch={-down} />)
  await game.step()
  const { y, z } = game.camera.getWorldDirection(game.camera.position.clone())
  expect(y).toBeCloseTo(-1, 3)
  expect(z).toBeLessThan(-0.005)
  expect(game.engine.log.entries).toEqual([])
})
