import { Actor, Actors, NavAgent, useEngine, useSaved, useTick } from 'footlight'
import { NavMesh } from 'footlight/navmesh'
import { Joint, Physics, Trigger } from 'footlight/physics'
import { useRef } from 'react'
import { expect, test } from 'vitest'
import { Crate, Floor } from './physics-scene.js'
import { play } from './play.js'
import { viaJson } from './saves-scene.js'
import { Suspended } from './suspended.js'

const CHANGE = 5

/** Saves straight after the commit in which `scene` is told of a change, and returns what is noted from there on. */
async function playOn(scene) {
  const notes = []
  function Scene() {
    const engine = useEngine()
    const [changed, setChanged] = useSaved('changed', false)
    useTick(() => setChanged(engine.tick + 1 >= CHANGE))
    return (
      <Physics>
        <Floor />
        {scene(changed, (note) => notes.push(note))}
      </Physics>
    )
  }
  const finish = async (game) => {
    notes.length = 0
    await game.step(10)
    return [...notes, ...(game.engine.find('crate')?.position ?? [])]
  }
  const [game, other] = [await play(<Scene />), await play(<Scene />)]
  await game.step(CHANGE)
  await other.engine.load(viaJson(await game.engine.save()))
  const expected = await finish(game)
  expect(await finish(other)).toEqual(expected)
  return expected
}

test.each([
  ['is removed', (changed) => !changed && <Crate name="foe" tags={['enemy']} />, undefined],
  ['loses its body', (changed) => <Crate name="foe" tags={['enemy']} body={changed ? undefined : 'box'} />, undefined],
  [
    'is a copy that is removed',
    (changed) => !changed && <Actors name="foe" tags={['enemy']} shape="box" transforms={[[0, 0.5, 0]]} body="box" />,
    0,
  ],
])('what %s in a trigger just before a save leaves with its name and tags', async (_, foe, copy) => {
  const notes = await playOn((changed, note) => (
    <>
      <Trigger size={4} onLeave={({ other, otherInstanceId }) => note([other.name, other.tags, otherInstanceId])} />
      {foe(changed)}
    </>
  ))
  expect(notes).toEqual([['foe', ['enemy'], copy]])
})

const Post = ({ name, x, kinematic = true }) => <Crate name={name} position={[x, 3, 0]} body={{ kinematic }} />

test('a joint that is given another end just before a save holds to that one as it lies', async () => {
  await playOn((changed) => (
    <>
      <Crate position={[0, 3, 0]} />
      <Post name="left" x={-2} />
      <Post name="right" x={2} />
      <Joint type="ball" from="crate" to={changed ? 'right' : 'left'} anchor={[1, 0, 0]} />
    </>
  ))
})

test('a body that becomes dynamic just before a save goes on bit for bit', async () => {
  await playOn((changed) => (
    <>
      <Crate position={[0, 3, 0]} />
      <Post name="post" x={2} kinematic={!changed} />
      <Joint type="ball" from="crate" to="post" anchor={[1, 0, 0]} />
    </>
  ))
})

function Hunt({ way, changed, note }) {
  const refs = { first: useRef(null), second: useRef(null) }
  const name = changed ? 'second' : 'first'
  return (
    <NavMesh>
      <Actor static shape="plane" size={4} />
      <Actor key={name} ref={refs[name]} name={name} position={[0.5, 0, 0]} />
      <NavAgent chase={way === 'name' ? name : refs[name]} sight={false} onCatch={(quarry) => note(quarry.name)} />
    </NavMesh>
  )
}

test.each(['name', 'ref'])('an agent catches a quarry that it is given by %s beside its last one', async (way) => {
  expect(await playOn((changed, note) => <Hunt way={way} changed={changed} note={note} />)).toEqual(['second'])
})

const veiled = (pending) => (
  <Suspended pending={pending}>
    <Actor name="gate" shape="box" />
    <Actor name="key" shape="box" />
  </Suspended>
)
const shownIn = (game) => ['gate', 'key'].map((name) => game.actor(name).shown)

test('a save does not keep that Suspense was hiding an actor', async () => {
  const game = await play(veiled(false))
  game.actor('key').visible = false
  await game.rerender(veiled(true))
  const save = await game.engine.save()
  await game.rerender(veiled(false))
  await game.engine.load(save)
  expect(shownIn(game)).toEqual([true, false])
})

test('a load shows nothing that Suspense is hiding, and holds when that ends', async () => {
  const game = await play(veiled(false))
  game.actor('key').visible = false
  const save = await game.engine.save()
  game.actor('key').visible = true
  await game.rerender(veiled(true))
  await game.engine.load(save)
  expect(shownIn(game)).toEqual([false, false])
  await game.rerender(veiled(false))
  expect(shownIn(game)).toEqual([true, false])
})
