import { readFileSync } from 'node:fs'
import { BallCollider, RigidBody } from '@react-three/rapier'
import { Actor, useThirdPersonControls } from 'footlight'
import { Joint, Physics, Trigger } from 'footlight/physics'
import { expect, test } from 'vitest'
import { logged, play, quiet } from './play.js'
import { portable, viaJson, Yard } from './saves-scene.js'

const Floor = ({ y = -0.5 }) => (
  <Actor name="floor" static shape="box" size={[20, 1, 20]} position={[0, y, 0]} body="box" />
)

function Room({ events = [], floor = -0.5 }) {
  return (
    <Physics>
      <Floor y={floor} />
      <Actor name="crate" shape="box" position={[0, 0.6, 0]} body="box" onCollide={() => events.push('collide')} />
      <Actor name="shot" shape="sphere" position={[-8, 9, 5]} body={{ velocity: [3, 0, 0] }} />
      <Actor name="bob" shape="box" size={0.3} position={[6, 3, 0]} body="box" />
      <Joint type="hinge" from="bob" anchor={[-1, 0, 0]} axis={[0, 0, 1]} />
      <Trigger size={2} onEnter={() => events.push('enter')} onLeave={() => events.push('leave')} />
    </Physics>
  )
}

async function saved() {
  const game = await play(<Room />)
  await game.step(25)
  return { game, save: viaJson(await game.engine.save()) }
}

test('after an upgrade, bodies and joints go on nearly as they would have, and no event is repeated', async () => {
  const { game, save } = await saved()
  const events = []
  const fresh = await play(<Room events={events} />)
  await fresh.engine.load(portable(save))
  for (const each of [game, fresh]) await each.step(30)
  for (const name of ['crate', 'shot', 'bob']) {
    expect(fresh.actor(name).position.distanceTo(game.actor(name).position), name).toBeLessThan(0.01)
  }
  expect(events).toEqual([])
  fresh.actor('crate').body.teleport([4, 0.6, 4])
  await fresh.step(30)
  expect(events).toEqual(['leave', 'collide'])
})

test('the snapshot does not override a changed game or an edited save, and a damaged one is passed over', async () => {
  const { save } = await saved()
  const lowered = await play(<Room floor={-1.5} />)
  await lowered.engine.load(save)
  await lowered.step(60)
  expect(lowered.actor('crate').position.y).toBeCloseTo(-0.5, 1)

  const game = quiet(await play(<Room />))
  const edited = viaJson(save)
  edited.actors.crate.position[0] = 4
  await game.engine.load(edited)
  await game.step(5)
  expect(game.actor('crate').position.x).toBeCloseTo(4)

  save.systems.physics[0].exact.snapshot.checksum++
  await game.engine.load(save)
  await game.step()
  expect(game.actor('shot').body.velocity.x).toBe(3)
  expect(logged(game, 'warn')).toEqual([expect.stringContaining('snapshot is damaged')])
})

test('a third-person character is loaded in the middle of a jump', async () => {
  function Hero() {
    useThirdPersonControls('hero')
    return <Actor name="hero" />
  }
  const scene = (
    <Physics>
      <Floor />
      <Hero />
    </Physics>
  )
  const [game, fresh] = [await play(scene), await play(scene)]
  await game.step(3)
  await game.hold(['forward', 'jump'], { ticks: 10 })
  expect(game.actor('hero').position.y).toBeGreaterThan(0.3)
  await fresh.engine.load(viaJson(await game.engine.save()))
  for (const each of [game, fresh]) await each.step(20)
  expect(fresh.actor('hero').position).toEqual(game.actor('hero').position)
})

test('a save of version 1 opens', async () => {
  const save = JSON.parse(readFileSync(new URL('saves/version-1.json', import.meta.url), 'utf8'))
  const game = await play(<Yard />)
  await game.engine.load(save)
  expect(game.engine.tick).toBe(save.tick)
  expect(game.engine.tagged('ball')).toHaveLength(save.state.balls.length)
  expect(game.actor('player').yaw).toBe(save.actors.player.look.yaw)
  expect(game.actor('zone').inside).toHaveLength(save.actors.zone.inside.length)
  const { id } = save.actors['hand#0'].hand.body
  expect((await game.engine.save()).actors['hand#0'].hand.body.id).toBe(id)
  await game.step()
  expect(
    game.actor('door').position.distanceTo(game.actor('door').position.clone().fromArray(save.actors.door.position)),
  ).toBeLessThan(0.1)
  expect(logged(game)).toEqual([])
})

test('a save taken straight after a portable load repeats no collision either', async () => {
  const { save } = await saved()
  const events = []
  const game = await play(<Room events={events} />)
  await game.engine.load(portable(save))
  await game.engine.load(viaJson(await game.engine.save()))
  await game.step(10)
  expect(events).toEqual([])
})

test('a save before the first tick is exact in a game with a plain body', async () => {
  const game = await play(
    <Physics>
      <Floor />
      {[0, 1, 2, 3, 4, 5].map((i) => (
        <Actor key={i} name={`${i}`} shape="box" position={[0.3 * i, 0.5 + (i % 3), 0]} body="box" />
      ))}
      <RigidBody position={[0, 5, 0]}>
        <BallCollider args={[0.3]} />
      </RigidBody>
    </Physics>,
  )
  const save = await game.engine.save()
  const ending = async () => (await game.step(60), (await game.engine.save()).actors)
  const played = await ending()
  await game.engine.load(save)
  expect(await ending()).toEqual(played)
})
