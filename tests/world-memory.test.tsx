import { Actor } from 'footlight'
import { Component, startTransition, use, useEffect, useState } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Assets } from '../src/assets/assets.js'
import { logged } from './play.js'
import { entry, HALLS, playWorld, worldOf } from './world-files.js'

/** Every object that properties, Maps and Sets lead to. A typed array is one, since a collection does not copy its numbers. */
function reachedFrom(root) {
  const seen = new Set([root])
  for (const object of seen) {
    if (ArrayBuffer.isView(object) || typeof object === 'function') continue
    const values = Reflect.ownKeys(object).map((key) => Object.getOwnPropertyDescriptor(object, key).value)
    if (object instanceof Map || object instanceof Set) values.push(...object.keys(), ...object.values())
    for (const value of values) if (Object(value) === value) seen.add(value)
  }
  return seen
}

async function objectsWith(count, attributes) {
  const rocks = Array.from(
    { length: count },
    (_, i) =>
      `<Actor static="true" shape="box" size="1 ${1 + i / 100} 1" position="${i % 16} 0 ${i >> 4}" ${attributes}/>`,
  )
  const files = { 'a.xml': `<level>${rocks.join('\n')}</level>`, 'world.xml': worldOf(entry('a', 'a.xml', 0)) }
  const game = await playWorld(files, { children: null })
  await game.step(2)
  expect(game.engine.stats.actors).toBe(count)
  return reachedFrom(game.engine).size
}

// Each pair of counts makes one pack. What is left is a place in a batch; and a handle, Rapier's two and a heap's entry with its function.
test.each([
  ['bare', '', 100, 200, 1],
  ['solid', 'body="box"', 18, 48, 6],
])('a %s copy of scenery keeps few objects', async (_, attributes, fewer, more, most) => {
  const each = ((await objectsWith(more, attributes)) - (await objectsWith(fewer, attributes))) / (more - fewer)
  expect(each).toBeGreaterThan(0)
  expect(each).toBeLessThanOrEqual(most)
})

test('the record of a file leads to none of its nodes once its last level has left', async () => {
  const acquire = vi.spyOn(Assets.prototype, 'acquire')
  onTestFinished(() => acquire.mockRestore())
  const world = worldOf(entry('a', 'a.xml', 0), entry('b', 'a.xml', -60))
  const game = await playWorld({ 'a.xml': '<level><Actor name="rock"/></level>', 'world.xml': world })
  const { tree } = acquire.mock.results
    .map(({ value: lease }) => lease.value)
    .find(({ url }) => url.endsWith('a.xml')).value
  await game.go(-30)
  await game.go(-60)
  expect(game.states()).toEqual({ a: 'unloaded', b: 'loaded' })
  expect(game.actor('b/rock').name).toBe('rock')
  await game.go(500)
  expect(tree.nodes).toEqual([])
  await game.go(0)
  expect(game.actor('a/rock').name).toBe('rock')
})

test("r3f's records of a level that has left lead to none of its nodes", async () => {
  const game = await playWorld()
  const [crate, torch] = ['hall/crate', 'hall/torch'].map((name) => game.actor(name))
  const nodes = [crate, torch, crate.parent]
  const records = nodes.map(({ __r3f }) => __r3f)
  const held = () => records.flatMap(({ object, props }) => [object, props.object])
  expect(held()).toEqual(nodes.flatMap((node) => [node, node]))
  await game.go(-60)
  expect(game.states().hall).toBe('unloaded')
  expect(held().filter(Boolean)).toEqual([])
  expect(crate.name).toBe('crate')
})

test("a game's component ends its effects, may be told things late, and comes back, whatever it keeps in its state", async () => {
  const calls = []
  let tell
  const shared = <Actor name="shared" shape="box" />
  function Door() {
    const [actor, setActor] = useState(null)
    tell = setActor
    useEffect(() => () => void calls.push(actor?.name), [actor])
    return (
      <Actor ref={setActor} name="door" shape="box">
        {shared}
      </Actor>
    )
  }
  const game = await playWorld(
    { ...HALLS, 'hall.xml': '<level><Door/></level>', 'world.xml': worldOf(entry('hall', 'hall.xml', 0)) },
    { props: { components: { Door } }, children: null },
  )
  calls.length = 0
  await game.world.unload('hall')
  await game.step(1)
  expect(calls).toEqual(['door'])
  tell((actor) => actor)
  await game.world.load('hall')
  await game.step(1)
  expect(game.actor('hall/shared').parent).toBe(game.actor('hall/door'))
  expect(logged(game)).toEqual([])
})

const playDoor = (Door) =>
  playWorld(
    { 'hall.xml': '<level><Door/></level>', 'world.xml': worldOf(entry('hall', 'hall.xml', 0)) },
    { props: { components: { Door } }, children: null },
  )

// React keeps two records of each component and uses them in turn, so the count decides which holds the unfinished render.
test.each([0, 1])('a level leaves while a transition in it waits, after %i other renders', async (renders) => {
  const never = new Promise(() => {})
  const Late = () => use(never)
  let tell
  function Door() {
    const [state, setState] = useState('shut')
    tell = setState
    return (
      <Actor name="door" shape="box">
        {state === 'open' && (
          <Actor shape="box">
            <Late />
          </Actor>
        )}
      </Actor>
    )
  }
  const game = await playDoor(Door)
  if (renders > 0) game.engine.host.commit(() => tell('ajar'))
  startTransition(() => tell('open'))
  await new Promise((resolve) => setTimeout(resolve, 50))
  await game.world.unload('hall')
  await game.step(1)
  expect(logged(game)).toEqual([])
  await game.world.load('hall')
  expect(game.actor('hall/door').children).toHaveLength(1)
})

test("a class's state is not taken for a list of hooks, though it has a `next` that goes round in a ring", async () => {
  let reads = 0
  const post = {
    get next() {
      return ++reads < 1000 ? post : undefined
    },
  }
  class Door extends Component {
    state = { next: post }
    render() {
      return <Actor name="door" shape="box" />
    }
  }
  const game = await playDoor(Door)
  await game.engine.save()
  await game.world.unload('hall')
  await game.step(1)
  expect(reads).toBe(0)
})
