import { CinematicCamera, useSaved } from 'footlight'
import { prop } from 'footlight/core'
import { Joint, Trigger } from 'footlight/physics'
import { expect, test, vi } from 'vitest'
import { logged } from './play.js'
import { crowded, delay, entry, HALLS, playWorld, tickBetweenSlices, worldOf } from './world-files.js'

/** These elements mount first, and the crate last. */
const hallWith = (elements) => {
  const posts = crowded(30).match(/<Actor tags[^>]*>/g)
  const floor = '<Actor shape="box" size="20 1 20" position="0 -0.5 0" static="true" body="box"/>'
  return `<level>${elements}${floor}${posts.join('')}<Actor name="crate" shape="box" position="-4 0.5 0" body="box"/></level>`
}

test("a level's triggers hear nothing of its own coming and going", async () => {
  const heard = []
  function Plate({ name, position }) {
    const [, setWeight] = useSaved(name, 0)
    const hear = (change) => () => {
      heard.push([name, change])
      setWeight((weight) => weight + change)
    }
    return <Trigger position={position} size={2} onEnter={hear(1)} onLeave={hear(-1)} />
  }
  const components = { Plate: { component: Plate, props: { name: prop.text(), position: prop.vector() } } }
  const files = {
    'hall.xml': hallWith('<Plate name="first" position="-4 0 0"/><Plate name="second" position="4 0 0"/>'),
    'world.xml': worldOf(entry('hall', 'hall.xml', 0)),
  }
  const game = await playWorld(files, { props: { components } })
  await game.step(2)
  game.actor('crate').body.teleport([4, 0.5, 0])
  await game.step(2)
  heard.length = 0
  tickBetweenSlices(game)
  await game.go(-200, 2)
  expect(game.states()).toEqual({ hall: 'unloaded' })
  await game.go(5, 4)
  expect([heard, (await game.engine.save()).state]).toEqual([[], { 'hall/first': 0, 'hall/second': 1 }])
  game.actor('crate').body.teleport([0, 0.5, 0])
  await game.step(2)
  expect(heard).toEqual([['second', -1]])
})

test("a joint whose end has yet to mount, or has left, does not take a neighbour's", async () => {
  const components = { Tether: () => <Joint type="rope" from="crate" toAnchor={[-4, 0.5, 0]} length={1} /> }
  const files = {
    'hall.xml': hallWith('<Tether/>'),
    'world.xml': worldOf(entry('hall', 'hall.xml', 0), entry('far', 'hall.xml', -60)),
  }
  const game = await playWorld(files, { props: { components } })
  await game.step(2)
  tickBetweenSlices(game)
  for (const command of ['load', 'unload']) {
    await game.world[command]('far')
    await game.step(2)
    expect(game.actor('hall/crate').position.z).toBeCloseTo(0)
  }
  expect(logged(game)).toEqual([])
})

test('a camera does not warn of a target that is in a later slice of its level', async () => {
  const files = {
    'hall.xml': hallWith('<CinematicCamera position="0 3 5" target="crate"/>'),
    'world.xml': worldOf(entry('hall', 'hall.xml', -60)),
  }
  const game = await playWorld(files)
  tickBetweenSlices(game)
  await game.go(-55, 4)
  expect([game.states(), logged(game, 'warn')]).toEqual([{ hall: 'loaded' }, []])
})

test('a cut scene does not warn of a target in the level that it is bringing in', async () => {
  let cut
  function Scene() {
    const [active, setActive] = useSaved('cut', false)
    cut = () => setActive(true)
    return <CinematicCamera active={active} position={[0, 3, -55]} target="far-hall/crate" />
  }
  const game = await playWorld(HALLS, { children: <Scene /> })
  game.engine.host.commit(cut)
  await game.step(3)
  expect([game.states()['far-hall'], logged(game, 'warn')]).toEqual(['loaded', []])
})

test("an inner level's triggers wait until its bodies are where it remembers them", async () => {
  const onEnter = vi.fn()
  const components = { Plate: () => <Trigger position={[-4, 0, 0]} size={2} onEnter={onEnter} /> }
  const files = {
    'inn.xml': hallWith('<Plate/><Actor model="sign.obj"/>'),
    'sign.obj': 'v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n',
    'hall.xml': '<level><Level src="inn.xml"/></level>',
    'world.xml': worldOf(entry('hall', 'hall.xml', 0)),
  }
  const game = await playWorld(files, { props: { components } })
  await game.step(2)
  game.actor('crate').body.teleport([4, 0.5, 0])
  await game.step(2)
  await game.world.unload('hall')
  await game.step(1)
  onEnter.mockClear()
  const arrive = delay(game, 'sign.obj')
  await game.world.load('hall')
  await vi.waitFor(() => game.actor('crate'), { interval: 1 })
  game.engine.step(3)
  arrive()
  await game.step(3)
  expect([onEnter.mock.calls.length, game.actor('crate').position.x]).toEqual([0, expect.closeTo(4)])
})
