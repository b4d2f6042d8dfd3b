import { Actor, CinematicCamera, TopDownCamera, useThirdPersonControls } from 'footlight'
import { useRef } from 'react'
import { expect, test } from 'vitest'
import { logged } from './play.js'
import { entry, playWorld, poses, worldOf } from './world-files.js'

const tile = (inside = '') =>
  `<level><Actor shape="box" size="20 1 20" position="0 -0.5 0" static="true" body="box"/>${inside}</level>`
const NEAR = 'loadWithin="15" unloadBeyond="18"'
const ROAD = {
  'tile.xml': tile(),
  'world.xml': worldOf(...['a', 'b', 'c'].map((name, i) => entry(name, 'tile.xml', -20 * i, NEAR))),
}

function Knight() {
  useThirdPersonControls('knight', { speed: 10 })
  return <Actor name="knight" />
}

function Nameless({ position = [0, 0, 0], enabled = true }) {
  const ref = useRef(null)
  useThirdPersonControls(ref, { enabled })
  return <Actor ref={ref} position={position} />
}

const ABOVE = <CinematicCamera key="camera" position={[0, 40, 30]} target={[0, 0, 0]} />
const FOLLOWED = [<Knight key="knight" />, <TopDownCamera key="camera" target="knight" height={40} />]

test('levels come and go round a hero under a high camera, in a playback and after a load too', async () => {
  const game = await playWorld(ROAD, { children: FOLLOWED })
  expect(game.states()).toEqual({ a: 'loaded', b: 'unloaded', c: 'unloaded' })
  const recorder = await game.engine.record()
  await game.hold('forward', { ticks: 60 })
  await game.step(1)
  const save = await game.engine.save()
  await game.hold('forward', { ticks: 180 })
  expect(game.states()).toEqual({ a: 'unloaded', b: 'unloaded', c: 'loaded' })
  expect(game.actor('knight').position.y).toBeCloseTo(0, 1)
  const outcome = (each) => [poses(each, 'knight'), each.states(), logged(each), logged(each, 'warn')]

  const loaded = await playWorld(ROAD, { children: FOLLOWED })
  await loaded.engine.load(save)
  await loaded.hold('forward', { ticks: 180 })
  expect(outcome(loaded)).toEqual(outcome(game))

  const replayed = await playWorld(ROAD, { children: FOLLOWED })
  const replay = await replayed.engine.replay(recorder.stop())
  await replayed.step(game.engine.tick)
  expect([outcome(replayed), replay.divergence]).toEqual([outcome(game), undefined])
})

test('every controlled actor counts, with no name, no camera on it, or its controls off', async () => {
  const children = [<Nameless key={1} />, <Nameless key={2} position={[0, 0, -40]} enabled={false} />, ABOVE]
  const game = await playWorld(ROAD, { children })
  expect(game.states()).toEqual({ a: 'loaded', b: 'unloaded', c: 'loaded' })
})

test('what the camera follows counts, though the game moves it by itself', async () => {
  const game = await playWorld(ROAD, {
    children: [<Actor key={1} name="ball" />, <TopDownCamera key={2} target="ball" height={40} />],
  })
  game.actor('ball').position.z = -40
  await game.step(2)
  expect(game.states()).toEqual({ a: 'unloaded', b: 'unloaded', c: 'loaded' })
})

test('an actor that waits in a level with its controls off does not keep that level', async () => {
  const game = await playWorld(
    { ...ROAD, 'tile.xml': tile('<Horse/>') },
    { props: { components: { Horse: () => <Nameless enabled={false} position={[5, 0, 0]} /> } } },
  )
  await game.go(-40, 3)
  expect(game.states()).toEqual({ a: 'unloaded', b: 'unloaded', c: 'loaded' })
})
