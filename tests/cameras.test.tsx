import {
  Actor,
  CinematicCamera,
  ThirdPersonCamera,
  TopDownCamera,
  useFpsControls,
  useInput,
  useTask,
  useThirdPersonControls,
  useTick,
} from 'footlight'
import { Priority } from 'footlight/core'
import { StrictMode, useLayoutEffect, useState } from 'react'
import { Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { logged, play, quiet } from './play.js'

const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits))
const facing = (game) => game.camera.getWorldDirection(new Vector3())
const towards = (game, point) => near(new Vector3(...point).sub(game.camera.position).normalize().toArray())
const viewOf = ({ position, quaternion, fov }) => [...position, ...quaternion, fov]
const Player = (options) => void useFpsControls(options)

let mouse
function Hero({ position, ...options }) {
  useThirdPersonControls('hero', options)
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

test('a top-down camera lags as its smoothing says, settles on its target, and makes forward up the screen', async () => {
  const game = await play([
    <Hero key={1} />,
    <TopDownCamera key={2} target="hero" height={10} tilt={Math.PI / 4} yaw={Math.PI / 2} smoothing={0.25} />,
  ])
  expect(game.camera.position.toArray()).toEqual(near([10, 10, 0]))
  await game.hold('forward', { ticks: 180 })
  expect(game.actor('hero').position.toArray()).toEqual(near([-12, 0, 0]))
  expect(game.camera.position.x - 10 + 12).toBeCloseTo(4 * 0.25, 1)
  await game.step(300)
  expect(facing(game).toArray()).toEqual(towards(game, [-12, 0, 0]))
  game.actor('hero').teleport([50, 0, 0])
  await game.step(1)
  expect(game.camera.position.toArray()).toEqual(near([60, 10, 0]))
})

test('a rail passes through uneven points at constant speed, watches an actor, and ends once', async () => {
  const path = [
    [0, 2, 0],
    [1, 2, 0],
    [12, 3, -4],
    [14, 2, -12],
  ]
  const onEnd = vi.fn(() => game.engine.tick)
  const game = await play([
    <Actor key={1} name="urn" position={[3, 0, -9]} />,
    <CinematicCamera key={2} path={path} duration={2} target="urn" onEnd={onEnd} />,
  ])
  const places = [game.camera.position.clone()]
  for (let i = 0; i < 120; i++) {
    await game.step(1)
    places.push(game.camera.position.clone())
    expect(facing(game).toArray()).toEqual(towards(game, [3, 0, -9]))
  }
  const strides = places.slice(1).map((place, i) => place.distanceTo(places[i]))
  expect(Math.max(...strides) / Math.min(...strides)).toBeLessThan(1.01)
  for (const point of path)
    expect(Math.min(...places.map((place) => place.distanceTo(new Vector3(...point))))).toBeLessThan(0.1)
  await game.step(30)
  expect(onEnd.mock.results.map(({ value }) => value)).toEqual([119])
  expect(game.camera.position.toArray()).toEqual(near(path[3]))
})

test('a loop comes round, and an ease follows its formula', async () => {
  const game = await play(
    <CinematicCamera
      path={[
        [0, 0, 0],
        [4, 0, 0],
        [0, 0, 4],
      ]}
      duration={1}
      loop
    />,
  )
  await game.step(20)
  const view = viewOf(game.camera)
  await game.step(60)
  expect(viewOf(game.camera)).toEqual(near(view))
  await game.rerender(
    <CinematicCamera
      key="line"
      path={[
        [0, 0, 0],
        [8, 0, 0],
      ]}
      duration={1}
      ease="in"
    />,
  )
  await game.step(30)
  expect(game.camera.position.x).toBeCloseTo(2, 3)
  expect(facing(game).toArray()).toEqual(near([1, 0, 0]))
})

test.each([0, 0.5])(
  'a cutscene with blend %d holds the player, then gives back the view that it took',
  async (blend) => {
    const scene = (active) => (
      <StrictMode>
        <CinematicCamera active={active} blendTime={blend} position={[9, 5, 9]} target={[0, 0, 0]} fov={30} />
        <Player position={[1, 0, 2]} />
        <Mouse />
      </StrictMode>
    )
    const game = await play(scene(false))
    game.aimAt([5, 3, 1])
    await game.step(1)
    const view = viewOf(game.camera)
    await game.rerender(scene(true))
    mouse.x = 300
    await game.hold('forward', { ticks: 40 })
    expect([...game.camera.position, game.camera.fov]).toEqual([9, 5, 9, 30])
    expect(facing(game).toArray()).toEqual(towards(game, [0, 0, 0]))
    await game.rerender(scene(false))
    await game.step(40)
    expect(viewOf(game.camera)).toEqual(view)
    game.aimAt([1, 1.7, 9])
    await game.hold('forward', { ticks: 15 })
    expect(game.camera.position.toArray()).toEqual(near([1, 1.7, 3]))
  },
)

test.each(['unmounted', 'inactive'])(
  'a cutscene that is skipped, and so %s, does not end in the blend back',
  async (how) => {
    const onEnd = vi.fn()
    const shot = (active) => (
      <CinematicCamera active={active} position={[0, 9, 0]} duration={1} blendTime={1} onEnd={onEnd} />
    )
    const game = await play(shot(true))
    await game.step(40)
    await game.rerender(how === 'inactive' && shot(false))
    await game.step(70)
    expect(onEnd).not.toHaveBeenCalled()
  },
)

test('the latest to be activated wins, and with none the camera goes back to where it was', async () => {
  const scene = (a, b) => [
    <CinematicCamera key="a" active={a} position={[1, 0, 0]} fov={20} />,
    <CinematicCamera key="b" active={b} position={[2, 0, 0]} />,
  ]
  const game = await play(scene(false, true), { camera: { position: [7, 0, 0], fov: 60 } })
  const seen = []
  for (const [a, b] of [
    [false, true],
    [true, true],
    [false, true],
    [false, false],
  ]) {
    await game.rerender(scene(a, b))
    seen.push([game.camera.position.x, game.camera.fov])
  }
  expect(seen).toEqual([
    [2, 60],
    [1, 20],
    [2, 60],
    [7, 60],
  ])
})

test('interrupted blends are the same bit for bit at 30, 60 and 144 Hz, and are drawn without a jump', async () => {
  const run = async (frameRate) => {
    const [ticked, drawn] = [[], []]
    function Cuts() {
      const [which, setWhich] = useState(0)
      useTick(() => setWhich({ 10: 1, 30: 2, 45: 3, 55: 1, 75: 0 }[game.engine.tick] ?? which))
      useTask({ priority: Priority.first, tick: () => ticked.push(viewOf(game.camera)) })
      return (
        <>
          <CinematicCamera
            active={which === 1}
            blendTime={1}
            path={[
              [6, 3, 0],
              [6, 3, 4],
            ]}
            target="player"
            fov={35}
          />
          {which === 2 && <TopDownCamera blendTime={1} target="player" height={6} />}
          <ThirdPersonCamera active={which === 3} blendTime={1} target="player" yaw={1} />
          <Actor static shape="box" size={[1, 9, 9]} position={[2.5, 0, 0]} />
          <Player />
          <Frames onDraw={() => drawn.push(game.camera.clone())} />
        </>
      )
    }
    const game = await play(<Cuts />, { frameRate })
    await game.hold('forward', { ticks: 150 })
    return { ticked, drawn }
  }
  const { ticked, drawn } = await run(144)
  expect([(await run(30)).ticked, (await run(60)).ticked]).toEqual([ticked, ticked])
  expect(Math.max(...ticked.map(([, y]) => y))).toBeGreaterThan(3)
  expect(Math.min(...ticked.map((view) => view[7]))).toBeLessThan(60)
  for (let i = 5; i < drawn.length; i++) {
    const [a, b, c] = drawn.slice(i - 2, i + 1)
    // The change of velocity in one frame: at most the player's own start or stop, 4 m/s.
    expect(c.position.clone().add(a.position).addScaledVector(b.position, -2).length()).toBeLessThan(4.5 / 144)
    expect(c.quaternion.angleTo(b.quaternion)).toBeLessThan(0.03)
    expect(Math.abs(c.fov - b.fov)).toBeLessThan(0.7)
  }
})

test('bad props and a wrong name are reported, and the game runs on', async () => {
  const game = quiet(await play(<Hero />))
  await game.rerender([
    <Hero key={0} />,
    <CinematicCamera
      key={1}
      path={[
        [0, 0, 0],
        [1, 2],
      ]}
      ease="fast"
    />,
    <TopDownCamera key={2} target="heor" height={NaN} />,
  ])
  await game.step(3)
  expect(logged(game)).toEqual([
    expect.stringMatching(/has ease "fast"/),
    expect.stringMatching(/has path\[1\]/),
    expect.stringMatching(/<TopDownCamera> has height NaN/),
  ])
  expect(logged(game, 'warn')).toEqual([expect.stringMatching(/target "heor".*"hero"/)])
  expect(viewOf(game.camera).every(Number.isFinite)).toBe(true)
})
