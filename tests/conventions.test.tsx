import { Actor, Attach, SkeletonView, Sound, useCrosshair, useRaycast, useSound, useTouchControls } from 'footlight'
import { Physics, usePhysics } from 'footlight/physics'
import { createRef } from 'react'
import { expect, test } from 'vitest'
import { logged, play, quiet } from './play.js'

const HUM = '/sounds/hum.wav'

async function mount(children = null) {
  const tools = { ref: createRef() }
  function Tools() {
    Object.assign(tools, { rays: useRaycast(), physics: usePhysics(), sound: useSound(HUM, { loop: true }) })
    return null
  }
  const game = await play(
    <Physics>
      <Tools />
      <Actor ref={tools.ref} name="near" shape="box" position={[3, 0, 0]} body={{ kinematic: true }} />
      <Actor name="far" static shape="box" position={[6, 0, 0]} body="box" />
      {children}
    </Physics>,
    { assets: 'stories/public' },
  )
  await game.step()
  return { game, ...tools }
}

test.each([
  ['name', () => 'near'],
  ['Object3D', (ref) => ref.current],
  ['ref', (ref) => ref],
])('an actor is followed by a sound, passed by rays and aimed at by its %s', async (_, form) => {
  const { game, ref, rays, physics, sound } = await mount()
  const near = form(ref)
  for (const exclude of [near, [null, near]]) {
    expect(rays.cast([0, 0, 0], [1, 0, 0], { exclude }).actor.name).toBe('far')
    expect(physics.castRay([0, 0, 0], [1, 0, 0], { exclude }).actor.name).toBe('far')
  }
  game.camera.position.set(0, 0, 0)
  game.aimAt(near)
  expect(game.camera.getWorldDirection(game.camera.position.clone()).x).toBeCloseTo(1)

  const voice = sound.play({ follow: near })
  expect(voice.position.toArray()).toEqual([3, 0, 0])
  ref.current.position.y = 2
  await game.step(3)
  expect(voice.position.toArray()).toEqual([3, 2, 0])
  expect(logged(game)).toEqual([])
})

test("a sound's own follow is looked up at each play, and a wrong name is reported with the near ones", async () => {
  const held = {}
  function Hum({ follow }) {
    Object.assign(held, { sound: useSound(HUM, { follow }) })
    return null
  }
  const game = quiet(await play(<Hum follow="cart" />, { assets: 'stories/public' }))
  for (const x of [1, 2]) {
    await game.rerender([<Hum key="hum" follow="cart" />, <Actor key={x} name="cart" position={[x, 0, 0]} />])
    expect(held.sound.play().position.x).toBe(x)
  }
  expect(held.sound.play({ follow: 'catr' }).position).toBeNull()
  expect(logged(game)).toEqual([expect.stringMatching(/hum.wav" has follow "catr".*Did you mean "cart"/)])
})

test('a <Sound> is not mistaken for a ref', async () => {
  const { game, sound } = await mount(<Sound name="bell" src={HUM} position={[0, 0, -4]} />)
  const bell = game.actor('bell')
  expect(sound.play({ follow: bell }).position.z).toBe(-4)
  game.camera.position.set(3, 0, -4)
  game.aimAt(bell)
  expect(game.camera.getWorldDirection(game.camera.position.clone()).x).toBeCloseTo(-1)
})

function Use({ hook, options }) {
  hook(options)
  return null
}

const inGuard = (child) => <Actor model="/guard.glb">{child}</Actor>

test.each([
  ['it has no src. Give the URL', <Sound key={0} src={undefined} />],
  ['has loop "yes". Give true or false', <Sound key={0} src={HUM} loop={'yes' as never} />],
  ["<Attach> has bone undefined. Give a bone's name", inGuard(<Attach bone={undefined} />)],
  ['<SkeletonView> has width NaN. Give', inGuard(<SkeletonView width={NaN} />)],
  ['<SkeletonView> has color "ambre". Give', inGuard(<SkeletonView color="ambre" />)],
  ['useCrosshair has range -1. Give', <Use key={0} hook={useCrosshair} options={{ range: -1 }} />],
  ['useTouchControls has lookSpeed NaN. Give', <Use key={0} hook={useTouchControls} options={{ lookSpeed: NaN }} />],
])('a bad prop is logged once with its fix, and the game runs on and can be saved: %s', async (words, element) => {
  const game = quiet(await play(null, { assets: 'stories/public' }))
  await game.rerender(element)
  await game.step(3)
  expect((await game.engine.save()).tick).toBe(3)
  expect(logged(game)).toEqual([expect.stringContaining(words)])
})

test('both kinds of ray pass what is inside an actor that they exclude', async () => {
  const { rays, physics } = await mount(
    <Actor name="knight">
      <Actor name="shield" shape="box" position={[1, 0, 0]} body={{ kinematic: true }} />
    </Actor>,
  )
  const hits = (options) => [
    rays.cast([0, 0, 0], [1, 0, 0], options).actor.name,
    physics.castRay([0, 0, 0], [1, 0, 0], options).actor.name,
    physics.castShape({ shape: 'sphere', size: 0.1 }, [0, 0, 0], [1, 0, 0], options).actor.name,
  ]
  expect(hits({})).toEqual(['shield', 'shield', 'shield'])
  expect(hits({ exclude: 'knight' })).toEqual(['near', 'near', 'near'])
})
