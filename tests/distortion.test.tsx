import fc from 'fast-check'
import { HeatHaze, ScreenDistort, useScreenDistort, type HeatHazeObject, type ScreenDistortion } from 'footlight'
import { createEngine } from 'footlight/core'
import { ScreenDistortEffect } from 'footlight/postprocessing'
import { renderGame } from 'footlight/testing'
import { createRef, StrictMode, useLayoutEffect, type ReactNode } from 'react'
import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three'
import { afterEach, expect, test } from 'vitest'
import { Distortion } from '../src/effects/distortion/distortion.js'
import { Projection } from '../src/effects/distortion/projection.js'
import { consoleSink } from '../src/kernel/log.js'
import { play } from './play.js'

const games: Awaited<ReturnType<typeof renderGame>>[] = []
afterEach(async () => {
  for (const game of games.splice(0)) await game.unmount()
})

async function start(scene: ReactNode = <ScreenDistort />, options = {}) {
  let distort!: ScreenDistortion
  function Above({ children }) {
    distort = useScreenDistort()
    return children
  }
  const wrap = (children) => (
    <StrictMode>
      <Above>{children}</Above>
    </StrictMode>
  )
  const game = await renderGame(wrap(scene), options)
  games.push(game)
  game.engine.log.removeSink(consoleSink)
  const seen = () => {
    const projection = new Projection()
    projection.update(game.engine.system(Distortion), new PerspectiveCamera(), game.engine.time, 0)
    return projection.uniforms
  }
  const said = () => game.engine.log.entries.map(({ message }) => message)
  return { game, distort, seen, said, show: (next) => game.rerender(wrap(next)) }
}

test.each([30, 144])('waves live side by side for their own game time, at %i frames a second', async (frameRate) => {
  const { game, distort, said } = await start(undefined, { frameRate })
  const point = new Vector3(1, 2, 3)
  distort.shockWave(point, { duration: 0.5 })
  distort.shockWave([4, 5, 6], { duration: 1 })
  point.setScalar(0)
  game.engine.pause()
  game.engine.advance(5)
  game.engine.resume()
  await game.step(29)
  expect(distort.waves.map((wave) => wave.point.x)).toEqual([1, 4])
  await game.step(1)
  expect(distort.waves.map((wave) => wave.point.x)).toEqual([4])
  await game.step(30)
  expect([distort.waves, said()]).toEqual([[], []])
})

test('past sixteen waves the oldest goes', async () => {
  const { distort } = await start()
  for (let x = 0; x < 20; x++) distort.shockWave([x, 0, 0])
  expect([distort.waves.length, distort.waves[0].point.x]).toEqual([16, 4])
})

test('a wave with no <ScreenDistort> warns once, with the fix', async () => {
  const { game, distort, said, show } = await start()
  await show(null)
  for (let i = 0; i < 3; i++) {
    distort.shockWave([0, 0, 0])
    await game.step(2)
  }
  expect(said()).toEqual(['shockWave() shows nothing without a <ScreenDistort>. Add <ScreenDistort /> inside <Game>.'])
})

test('a wave that is sent before a later sibling <ScreenDistort> has mounted does not warn', async () => {
  function Early() {
    const { shockWave } = useScreenDistort()
    useLayoutEffect(() => shockWave([0, 0, 0]), [shockWave])
    return null
  }
  const { game, distort, said } = await start([<Early key="a" />, <ScreenDistort key="b" />])
  await game.step(1)
  expect([distort.waves.length > 0, said()]).toEqual([true, []])
})

test('an Effect counts as a screen from when a composer takes it until it is disposed', async () => {
  const { game, distort, said } = await start(null)
  const effect = new ScreenDistortEffect(game.engine)
  effect.initialize()
  distort.blur(1)
  await game.step(1)
  expect(said()).toEqual([])
  effect.dispose()
  await game.step(1)
  expect(said()).toEqual([expect.stringContaining('blur() shows nothing')])
})

test('a blur eases on from wherever it has got to', async () => {
  const { game, distort } = await start()
  distort.blur(1, { duration: 1 })
  await game.step(30)
  expect(distort.blurAmount).toBeCloseTo(0.5)
  distort.blur(0, { duration: 2 })
  await game.step(60)
  expect(distort.blurAmount).toBeCloseTo(0.25)
  distort.blur(0.8)
  expect(distort.blurAmount).toBe(0.8)
})

test('bad input is named, and the defaults are used', async () => {
  const { game, distort, said, show } = await start()
  distort.shockWave([0, NaN, 0])
  distort.shockWave([0, 0, 0], { radius: -1, strenght: 2 } as object)
  distort.blur(NaN)
  await show([
    <HeatHaze key="a" name="vent" radius={NaN} />,
    <ScreenDistort key="b" blur={-1} uniforms={{ tint: 'red' as never }} />,
  ])
  expect(said()).toEqual([
    'shockWave() got the point [0, NaN, 0]. Give three finite numbers.',
    expect.stringMatching(/unknown option "strenght".*"strength"/),
    'shockWave() got radius -1. Give a number of 0 or more.',
    'blur() got the amount NaN. Give a number of 0 or more.',
    '<HeatHaze name="vent"> has radius NaN. Give a number of 0 or more.',
    '<ScreenDistort> has blur -1. Give a number of 0 or more.',
    expect.stringContaining('<ScreenDistort>, uniform "tint" is "red"'),
  ])
  expect([distort.waves, distort.blurAmount, game.actor('vent')]).toMatchObject([[{ radius: 3 }], 0, { radius: 1 }])
})

test('a haze follows its parent, hides with it, keeps what a tick set, and goes when unmounted', async () => {
  const ref = createRef<HeatHazeObject>()
  const scene = (visible) => (
    <group position={[0, 0, -5]} scale={[2, 3, 2]} visible={visible}>
      <HeatHaze ref={ref} radius={0.5} />
      <ScreenDistort />
    </group>
  )
  const { game, seen, show } = await start(scene(true))
  await game.step(1)
  expect([seen().flHazePlace.value[0], seen().flHazeShape.value[0]]).toMatchObject([
    { x: 0.5, w: 5 },
    { x: 1, y: 1.5 },
  ])
  ref.current!.strength = 0.9
  await show(scene(false))
  expect([seen().flHazes.value, ref.current!.strength]).toEqual([0, 0.9])
  await show(null)
  expect(game.engine.system(Distortion).hazes.items).toEqual([])
})

test('of forty hazes, the sixteen that look largest are drawn', async () => {
  const hazes = Array.from({ length: 40 }, (_, i) => <HeatHaze key={i} position={[0, 0, -1 - ((i * 17) % 40)]} />)
  const { game, seen } = await start([...hazes, <ScreenDistort key="screen" />])
  await game.step(1)
  const distances = seen().flHazePlace.value.map(({ w }) => w)
  expect(distances.toSorted((a, b) => a - b)).toEqual(Array.from({ length: 16 }, (_, i) => i + 1))
})

test('a wave lies where three projects it, at the size that three gives a metre there, and none is behind the camera', () => {
  const metres = fc.integer({ min: -900, max: 900 }).map((value) => value / 100)
  const point = fc.tuple(metres, metres, metres)
  const property = fc.property(point, point, metres, fc.boolean(), (at, from, turn, flat) => {
    const camera = flat ? new OrthographicCamera(-8, 8, 5, -5) : new PerspectiveCamera(70, 1.6)
    camera.position.set(...from)
    camera.rotation.set(turn / 3, turn, turn / 7)
    camera.updateMatrixWorld()
    const distortion = createEngine().system(Distortion)
    distortion.shockWave(at)
    const projection = new Projection()
    projection.update(distortion, camera, 0.4, 0)
    const ahead = camera.getWorldDirection(new Vector3()).dot(new Vector3(...at).sub(camera.position))
    const centre = new Vector3(...at).project(camera)
    if (ahead <= 0) expect(projection.bends).toBe(false)
    if (ahead < 0.01 || Math.max(Math.abs(centre.x), Math.abs(centre.y)) > 1) return
    const above = new Vector3(0, 1, 0)
      .applyQuaternion(camera.quaternion)
      .add(new Vector3(...at))
      .project(camera)
    const { x, y, z } = projection.uniforms.flWavePlace.value[0]
    expect([x * 2 - 1, y * 2 - 1, z * 2]).toEqual(
      [centre.x, centre.y, above.y - centre.y].map((value) => expect.closeTo(value, 5)),
    )
  })
  fc.assert(property, { seed: 1, numRuns: 400 })
})

test('a wave and a haze bend wherever an orthographic camera with a negative near plane sees them', async () => {
  const { game } = await start([<HeatHaze key="haze" />, <ScreenDistort key="screen" />])
  const distortion = game.engine.system(Distortion)
  distortion.shockWave([0, 0, 0])
  const from = (z) => {
    const camera = new OrthographicCamera(-8, 8, 5, -5, -10, 10).translateZ(z)
    camera.updateMatrixWorld()
    const projection = new Projection()
    projection.update(distortion, camera, 0.4, 0)
    const { flWaves, flWaveShape, flHazes, flHazeShape } = projection.uniforms
    return [flWaves.value, flHazes.value, flWaveShape.value[0], flHazeShape.value[0]]
  }
  expect(from(-5)).toEqual(from(5))
  expect([from(-5).slice(0, 2), from(-15).slice(0, 2)]).toEqual([
    [1, 1],
    [0, 0],
  ])
})

test('a haze ripples alike whatever the order of mounting, and a change of speed does not jump', async () => {
  const hazes = ['a', 'b'].map((name) => <HeatHaze key={name} name={name} />)
  const [one, other] = [
    await play(
      <>
        <ScreenDistort />
        {hazes}
      </>,
    ),
    await play(
      <>
        <ScreenDistort />
        {hazes.toReversed()}
      </>,
    ),
  ]
  const haze = one.actor('a')
  expect([other.actor('a').phase === haze.phase, one.actor('b').phase === haze.phase]).toEqual([true, false])
  one.engine.step(600)
  const ripple = () => haze.phase + one.engine.time * haze.speed
  const before = ripple()
  haze.speed = 3
  expect(ripple()).toBeCloseTo(before)
})
