import { useSaved } from 'footlight'
import { prop } from 'footlight/core'
import { Joint, Trigger } from 'footlight/physics'
import { expect, test } from 'vitest'
import { Pacer } from '../src/level/streaming/pacer.js'
import { logged } from './play.js'
import { crowded, entry, playWorld, worldOf } from './world-files.js'

/** Has ticks run between the steps of streaming, as they do in a browser. */
function tickBetweenSlices({ engine }) {
  const pacer = engine.system(Pacer)
  const perform = pacer.perform.bind(pacer)
  pacer.perform = async (work, large) => {
    await Promise.resolve()
    engine.step(2)
    return perform(work, large)
  }
}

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
