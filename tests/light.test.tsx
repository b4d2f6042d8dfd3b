import { Actor, Light, lightsTouching, useTick, type LightProps } from 'footlight'
import { renderGame } from 'footlight/testing'
import { createRef, StrictMode, type ReactElement } from 'react'
import { Object3D, Vector3 } from 'three'
import { afterEach, expect, test } from 'vitest'
import { consoleSink } from '../src/kernel/log.js'
import { MAX_LIGHTS } from '../src/lighting/budget.js'
import type { LightObject } from '../src/lighting/light-node.js'

type Game = Awaited<ReturnType<typeof renderGame>>

const games: Game[] = []
afterEach(async () => {
  for (const game of games.splice(0)) await game.unmount()
})

async function start(...args: Parameters<typeof renderGame>): Promise<Game> {
  const game = await renderGame(...args)
  games.push(game)
  game.engine.log.removeSink(consoleSink)
  return game
}

const light = (game: Game, name: string) => game.actor(name) as LightObject
const messages = (game: Game) => game.engine.log.entries.map(({ message }) => message)
const touching = (game: Game): string[] => lightsTouching(game.actor('crate')).map(({ name }) => name)

test("the ref is an Object3D with three's defaults, and children hang from it", async () => {
  const ref = createRef<LightObject>()
  const game = await start(
    <StrictMode>
      <Light ref={ref} position={[1, 2, 3]}>
        <group name="flame" />
      </Light>
    </StrictMode>,
  )
  await game.step(1)
  expect(ref.current).toBeInstanceOf(Object3D)
  expect(ref.current).toMatchObject({ intensity: 1, range: 0, decay: 2, angle: Math.PI / 3, penumbra: 0 })
  expect(game.actor('flame').getWorldPosition(new Vector3()).toArray()).toEqual([1, 2, 3])
  expect(game.engine.stats.lights).toBe(1)
})

test('a render keeps what a tick has set, unless that prop changes', async () => {
  const ref = createRef<LightObject>()
  function Dimming(props: LightProps): ReactElement {
    useTick(() => void (ref.current!.intensity -= 1))
    return <Light ref={ref} {...props} />
  }
  const game = await start(<Dimming intensity={10} color="red" />)
  await game.step(3)
  await game.rerender(<Dimming intensity={10} color="blue" />)
  expect([ref.current!.intensity, ref.current!.color.getHex()]).toEqual([7, 0x0000ff])
  await game.rerender(<Dimming intensity={20} />)
  expect([ref.current!.intensity, ref.current!.color.getHex()]).toEqual([20, 0xffffff])
})

test('the lights that touch an actor are found through its ref, while it is mounted', async () => {
  const crate = createRef<never>()
  const game = await start([<Light key="lamp" name="lamp" />, <Actor key="crate" ref={crate} shape="box" />])
  const lamp = game.actor('lamp')
  const held = crate.current!
  expect(lightsTouching(crate)).toEqual([lamp])
  expect(() => lightsTouching(lamp)).toThrow(/needs an <Actor>\. Give its ref/)
  await game.rerender([<Light key="lamp" name="lamp" />])
  expect([lightsTouching(crate), lightsTouching(held)]).toEqual([[], []])
})

test('an actor lists the lights that touch it, strongest first', async () => {
  const game = await start(
    <>
      <Actor name="crate" shape="box" />
      <Light name="near" position={[1.5, 0, 0]} range={3} intensity={20} />
      <Light name="short of the corner" position={[2.5, 2.5, 0]} range={2.8} />
      <Light name="aimed" type="spot" position={[0, 3, 0]} range={5} angle={0.2} intensity={20} />
      <Light name="aimed away" type="spot" position={[0, 3, 0]} target={[3, 0, 0]} range={5} angle={0.2} />
      <Light name="sun" type="sun" intensity={0.5} />
      <Light name="sky" type="ambient" intensity={0.1} />
      <group visible={false}>
        <Light name="hidden" />
      </group>
    </>,
  )
  expect(touching(game)).toEqual(['near', 'aimed', 'sun', 'sky'])
  light(game, 'near').range = 0.4
  game.actor('crate').position.set(2, 1, 0)
  expect(touching(game).toSorted()).toEqual(['aimed away', 'short of the corner', 'sky', 'sun'])
})

test("a target is in the space of the light's parent", async () => {
  const game = await start(
    <>
      <Actor name="crate" shape="box" position={[-5, 1, 0]} />
      <group position={[0, 1, 0]} rotation-y={Math.PI / 2}>
        <Light name="torch" type="spot" target={[0, 0, -1]} angle={0.05} range={10} />
      </group>
    </>,
  )
  expect(touching(game)).toEqual(['torch'])
})

async function flames(options: { seed: number; frameRate?: number }, flicker: LightProps['flicker'] = true) {
  const game = await start(
    [0, 1].map((x) => (
      <group key={x} position-x={x}>
        <Light intensity={10} flicker={flicker} />
      </group>
    )) as unknown as ReactElement,
    options,
  )
  const nodes = game.scene.getObjectsByProperty('component', 'Light') as LightObject[]
  const series: number[][] = [[], []]
  for (let i = 0; i < 60; i++) {
    await game.step(6)
    game.engine.step(0)
    nodes.forEach((node, n) => series[n].push(Number(node.source.glow.r.toFixed(6))))
  }
  return series
}

test('flicker follows game time and the seed, differs from flame to flame, and keeps within its amount', async () => {
  const series = await flames({ seed: 1 })
  expect(await flames({ seed: 1, frameRate: 144 })).toEqual(series)
  expect(await flames({ seed: 2 })).not.toEqual(series)
  expect(series[0]).not.toEqual(series[1])
  const strays = (values: number[][]) => Math.max(...values.flat().map((value) => Math.abs(value - 10)))
  expect(strays(series)).toBeGreaterThan(1.5)
  expect(strays(series)).toBeLessThanOrEqual(3)
  expect(strays(await flames({ seed: 1 }, { amount: 0.05 }))).toBeLessThanOrEqual(0.5)
})

test.each([
  [{ type: 'spto' }, 'type "spto". Did you mean "spot"?'],
  [{ range: -1 }, 'range -1.'],
  [{ intensity: NaN }, 'intensity NaN.'],
  [{ angle: 45 }, 'angle 45. Give radians'],
  [{ color: 'oragne' }, 'color "oragne".'],
  [{ color: null }, 'color null.'],
  [{ target: [0, 1] }, 'target [0, 1].'],
  [{ flicker: { amount: 3 } }, 'flicker.amount 3.'],
  [{ distance: 5 }, '"distance", which is what three calls "range"'],
])('a light with %j is reported by name, and shines on', async (props, fault) => {
  const game = await start(<group />)
  await game.rerender(<Light name="lamp" {...(props as LightProps)} />)
  await game.step(2)
  expect(messages(game)).toEqual([expect.stringContaining(`<Light name="lamp"> has ${fault}`)])
  expect(game.engine.stats.lights).toBe(1)
})

test('a NaN set through the ref puts out that light alone, until it is put right', async () => {
  const game = await start(
    <>
      <Light name="lamp" range={3} />
      <Light range={3} />
    </>,
  )
  light(game, 'lamp').position.x = NaN
  await game.step(2)
  expect(game.engine.stats.lights).toBe(1)
  expect(messages(game)).toEqual([expect.stringContaining('<Light name="lamp"> is off')])
  light(game, 'lamp').position.x = 0
  await game.step(2)
  expect(game.engine.stats.lights).toBe(2)
})

test('past the limit the least important light fades out and back, with one warning', async () => {
  const crowd = Array.from({ length: MAX_LIGHTS - 1 }, (_, i) => <Light key={i} range={1} position={[i % 64, 0, 0]} />)
  const scene = (extra: boolean): ReactElement => (
    <>
      {crowd}
      <Light name="far" range={1} position={[500, 0, 0]} />
      {extra && <Light name="bright" range={1} intensity={50} />}
    </>
  )
  const game = await start(scene(false))
  await game.step(1)
  expect(messages(game)).toEqual([])

  await game.rerender(scene(true))
  const fades = [1]
  for (let i = 0; i < 32; i++) {
    await game.step(1)
    fades.push(light(game, 'far').source.fade)
  }
  expect(Math.max(...fades.slice(1).map((fade, i) => fades[i] - fade))).toBeLessThan(0.05)
  expect([fades.at(-1), light(game, 'bright').source.fade, game.engine.stats.lights]).toEqual([0, 1, MAX_LIGHTS])
  expect(messages(game)).toEqual([expect.stringContaining(`the limit is ${MAX_LIGHTS}`)])

  await game.rerender(scene(false))
  await game.step(15)
  expect(light(game, 'far').source.fade).toBeCloseTo(0.5, 1)
})
