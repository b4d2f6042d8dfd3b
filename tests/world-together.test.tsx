import { Actor, Level, NavAgent, NavGraph, TopDownCamera, useSaved, useThirdPersonControls, World } from 'footlight'
import { createNavGraph } from 'footlight/core'
import { Physics, Trigger } from 'footlight/physics'
import { Fragment, StrictMode } from 'react'
import { expect, test } from 'vitest'
import { logged, play } from './play.js'
import { delay, entry, folderOf, poses, worldOf } from './world-files.js'

const NEAR = 'loadWithin="15" unloadBeyond="18"'
const ROAD = {
  'tile.xml': `<level>
    <Actor name="floor" shape="box" size="20 1 20" position="0 -0.5 0" static="true" body="box"/>
    <Actor name="coin" shape="box" size="0.2" position="1.2 1 -6" body="box"/>
    <Light position="0 3 0" range="8"/>
  </level>`,
  'world.xml': worldOf(...['a', 'b', 'c'].map((name, i) => entry(name, 'tile.xml', -20 * i, NEAR))),
}
const KINEMATIC = { kinematic: true }
const GRAPH = createNavGraph([0, 1].map((id) => ({ id, position: [6 + id, 0, 0], reachable: [1 - id] })))

function Armed({ name }) {
  const [heard, setHeard] = useSaved<string[]>(name, [])
  return (
    <>
      <Actor name={`${name}-sword`} shape="box" size={0.3} position={[0.2, 1, 0]} body={KINEMATIC} />
      <Trigger
        size={[4, 0.8, 4]}
        position={[0, 0.5, 0]}
        onEnter={({ other }) => setHeard((all) => [...all, other.name])}
      />
      <Actor name={`${name}-heard`} tags={heard} />
    </>
  )
}

function Scene() {
  useThirdPersonControls('knight', { speed: 10 })
  return (
    <>
      <World src="/world.xml" />
      <Actor name="knight">
        <Armed name="knight" />
      </Actor>
      <NavGraph graph={GRAPH}>
        <NavAgent name="guard" position={[6, 0, 0]}>
          <Armed name="guard" />
        </NavAgent>
      </NavGraph>
      <TopDownCamera target="knight" height={40} />
    </>
  )
}

function start({ Mode = Fragment, frameRate = 60 } = {}) {
  const scene = (
    <Mode>
      <Physics>
        <Scene />
      </Physics>
    </Mode>
  )
  return play(scene, { assets: folderOf(ROAD).assets, frameRate })
}

const outcome = (game) => ({
  poses: poses(game, 'knight', 'c/coin'),
  heard: ['knight', 'guard'].map((name) => [...game.actor(`${name}-heard`).tags]),
  first: game.engine.find('a/coin'),
  problems: [...logged(game), ...logged(game, 'warn')],
})

async function walk(game) {
  await game.hold('forward', { ticks: 240 })
  return outcome(game)
}

test.each([
  ['at 30 Hz', { frameRate: 30 }],
  ['at 144 Hz', { frameRate: 144 }],
  ['in StrictMode', { Mode: StrictMode }],
])('an armed hero crosses a world alike %s, in a playback there, and after a restart', async (_, options) => {
  const plain = await start()
  const recorder = await plain.engine.record()
  const expected = await walk(plain)
  expect(expected).toMatchObject({ heard: [['coin', 'coin'], []], first: undefined, problems: [] })
  expect(plain.actor('knight').position.x).toBeCloseTo(0)

  const game = await start(options)
  expect(await walk(game)).toEqual(expected)
  await game.engine.restart()
  expect(await walk(game)).toEqual(expected)
  const replay = await game.engine.replay(recorder.stop())
  await game.step(240)
  expect([outcome(game), replay.divergence]).toEqual([expected, undefined])
})

test('a <Level> keeps its actors while its next file is on the way, though a world had read the last', async () => {
  const { assets } = folderOf({
    'a.xml': '<level><Actor name="crate" shape="box"/></level>',
    'b.xml': '<level/>',
    'world.xml': worldOf(entry('near', 'a.xml', 0)),
  })
  const scene = (world, src, components) => (
    <>
      {world && <World src="/world.xml" pack={false} />}
      {src && <Level name="own" src={src} components={components} />}
    </>
  )
  const game = await play(scene(true), { assets })
  await game.rerender(scene(true, '/a.xml'))
  await game.rerender(scene(false, '/a.xml'))
  const arrive = delay(game, 'b.xml')
  const crates = []
  for (const components of [undefined, { Armed }]) {
    void game.rerender(scene(false, '/b.xml', components))
    await new Promise((resolve) => setTimeout(resolve, 20))
    crates.push(game.scene.getObjectsByProperty('name', 'crate').length)
  }
  arrive()
  await game.engine.loaded()
  expect(crates).toEqual([1, 1])
})
