import { Actor, useEngine, useSaved, useScreenDistort, useTask, useTick } from 'footlight'
import { prop } from 'footlight/core'
import { usePhysics } from 'footlight/physics'
import { expect, test } from 'vitest'
import { logged } from './play.js'
import { crowded, delay, entry, HALL, Player, playWorld, poses, tickBetweenSlices, worldOf } from './world-files.js'

const playHall = (hall, options) =>
  playWorld({ 'hall.xml': hall, 'world.xml': worldOf(entry('hall', 'hall.xml', 0)) }, options)

const hallWith = (elements) => HALL.replace('<Light', `${elements}<Light`)

async function leaveAndReturn({ world }) {
  await world.unload('hall')
  await world.load('hall')
}

test('a game that caps a body’s speed in each tick does not stop it when its level returns', async () => {
  function Governor() {
    const engine = useEngine()
    useTick(() => {
      const body = engine.find('crate')?.body
      if (body) body.velocity = body.velocity.clone().clampLength(0, 20)
    })
    return <Player />
  }
  const game = await playHall(HALL, { children: <Governor /> })
  Object.assign(game.actor('crate').body, { angularVelocity: [0, 2, 0], velocity: [3, 0, 0] })
  await game.step(2)
  await leaveAndReturn(game)
  expect(game.actor('crate').body.angularVelocity.y).toBeCloseTo(2)
  await game.step(1)
  expect(game.actor('crate').body.velocity.x).toBeCloseTo(3)
})

test('a body that slept when its level left is asleep as soon as that returns', async () => {
  const game = await playHall(HALL)
  await game.step(240)
  await leaveAndReturn(game)
  expect(game.actor('crate').body.sleeping).toBe(true)
})

test.each([
  ['to the world', '<Joint type="ball" from="bob" anchor="1 0 0"/>', false],
  ['between bodies that a cast has made', '<Joint type="rope" from="bob" to="crate"/>', true],
])('a save taken as a level returns with a joint %s goes on bit for bit', async (_, joint, casts) => {
  let physics
  function Caster() {
    physics = usePhysics()
    return <Player />
  }
  const files = {
    'hall.xml': hallWith(`<Actor name="bob" shape="sphere" position="3 3 0" body="sphere"/>${joint}`),
    'yard.xml': HALL,
    'world.xml': worldOf(entry('hall', 'hall.xml', 0), entry('yard', 'yard.xml', 20)),
  }
  const game = await playWorld(files, { children: <Caster /> })
  await game.step(40)
  await leaveAndReturn(game)
  if (casts) physics.castRay([0, 9, 0], [0, -1, 0])
  const save = await game.engine.save()
  await game.step(20)
  const played = poses(game, 'bob', 'yard/crate')
  await game.engine.load(save)
  await game.step(20)
  expect(poses(game, 'bob', 'yard/crate')).toEqual(played)
})

test('a wave that outlives the level with the <ScreenDistort> gets no warning', async () => {
  let distort
  function Wizard() {
    distort = useScreenDistort()
    return <Player />
  }
  const game = await playHall(hallWith('<ScreenDistort/>'), { children: <Wizard /> })
  distort.shockWave([0, 0, 0])
  await game.step(1)
  await game.go(100, 2)
  expect([game.states().hall, distort.waves.length, logged(game, 'warn')]).toEqual(['unloaded', 1, []])
})

test('a haze that mounts some ticks before its level’s <ScreenDistort> gets no warning', async () => {
  const game = await playHall(
    crowded(30).replace('<Actor', '<HeatHaze/><Actor').replace('<Light', '<ScreenDistort/><Light'),
  )
  tickBetweenSlices(game)
  await leaveAndReturn(game)
  expect(logged(game, 'warn')).toEqual([])
})

test.each([1, 2])('a camera whose level has gone does not turn to %i namesakes of its target', async (count) => {
  const yards = Array.from({ length: count }, (_, i) => entry(`yard${i}`, 'yard.xml', 100 + 20 * i, ''))
  const game = await playWorld({
    'hall.xml': hallWith('<TopDownCamera target="crate" blendTime="1"/>'),
    'yard.xml': HALL,
    'world.xml': worldOf(entry('hall', 'hall.xml', 0), ...yards),
  })
  await game.step(1)
  await game.world.unload('hall')
  await game.step(10)
  expect(game.camera.position.z).toBeLessThan(10)
  expect(logged(game, 'warn')).toEqual([])
})

test('bodies that lose their level’s floor together stop in the same order in a new game, however they were spawned', async () => {
  function Coins() {
    const [coins, setCoins] = useSaved('coins', [])
    useTick(() => void (coins.length < 3 && setCoins([coins.length, ...coins])))
    return coins.map((id) => <Actor key={id} name={String(id)} shape="box" position={[2 * id, 0.5, 0]} body="box" />)
  }
  const children = [<Player key="player" />, <Coins key="coins" />]
  const [first, second] = [await playHall(HALL, { children }), await playHall(HALL, { children })]
  await first.step(20)
  await second.engine.load(await first.engine.save())
  const stopped = async (game) => {
    await game.world.unload('hall')
    await game.step(5)
    return (await game.engine.save()).systems.physics[0].exact.stopped
  }
  const order = await stopped(first)
  expect([order.length, await stopped(second)]).toEqual([3, order])
})

test('a new game keeps a wave for the level with the <ScreenDistort>, though that was away at the save', async () => {
  let distort
  const components = { Wizard: () => void (distort = useScreenDistort()) }
  const files = {
    'hall.xml': hallWith('<ScreenDistort/><Wizard/>'),
    'world.xml': worldOf(entry('hall', 'hall.xml', 100)),
  }
  const first = await playWorld(files, { props: { components } })
  await first.world.load('hall')
  distort.shockWave([1, 2, 3], { duration: 10 })
  await first.step(1)
  await first.world.unload('hall')
  const second = await playWorld(files, { props: { components } })
  await second.engine.load(await first.engine.save())
  await second.engine.load(await second.engine.save())
  await second.world.load('hall')
  expect(distort.waves).toMatchObject([{ point: { x: 1 }, duration: 10 }])
})

test('an inner level mounts before the next level that was asked for, however slow its file is', async () => {
  const loot = '<level><Actor tags="loot"/></level>'
  const game = await playWorld({
    'hall.xml': hallWith('<Level src="cell.xml"/>'),
    'cell.xml': loot,
    'yard.xml': loot,
    'world.xml': worldOf(entry('hall', 'hall.xml', 100), entry('yard', 'yard.xml', 110)),
  })
  const arrive = delay(game, 'cell.xml')
  setTimeout(() => arrive(), 200)
  await game.go(100)
  expect(game.engine.tagged('loot').map(({ scope }) => scope)).toEqual(['hall/cell', 'yard'])
})

test('a camera waits for its level’s own target, and takes no namesake from an inner level', async () => {
  const camera = '<Level src="cell.xml"/><TopDownCamera target="crate"/><Actor'
  const game = await playWorld({
    'hall.xml': crowded(30).replace('<Actor', camera),
    'cell.xml': '<level><Actor name="crate" position="9 0 0"/></level>',
    'porch.xml': '<level><Level src="cell.xml"/></level>',
    'world.xml': worldOf(entry('hall', 'hall.xml', 0), entry('porch', 'porch.xml', 100, '')),
  })
  await leaveAndReturn(game)
  await game.step(1)
  expect(game.camera.position.x).toBeCloseTo(0)
})

test('a task that was suspended or stopped stays so when its level returns, after a load too', async () => {
  const [tasks, ticks] = [{}, { boss: 0, lift: 0, fan: 0 }]
  function Machine({ name }) {
    tasks[name] = useTask({ tick: () => void ticks[name]++ })
    return null
  }
  const machines = Object.keys(ticks).map((name) => `<Machine name="${name}"/>`)
  const components = { Machine: { component: Machine, props: { name: prop.text() } } }
  const play = () => playHall(hallWith(machines.join('')), { props: { components } })
  const first = await play()
  tasks.boss.suspend()
  tasks.lift.stop()
  await first.world.unload('hall')
  const save = JSON.parse(JSON.stringify(await first.engine.save()))
  const second = await play()
  await second.engine.load(save)
  for (const game of [first, second]) {
    await game.world.load('hall')
    Object.assign(ticks, { boss: 0, lift: 0, fan: 0 })
    await game.step(5)
    expect([ticks, tasks.boss.state, tasks.lift.state]).toEqual([{ boss: 0, lift: 0, fan: 5 }, 'suspended', 'stopped'])
  }
  save.systems.levels.hall.memory.actors = { a: { task: 'asleep' } }
  await expect(second.engine.load(save)).rejects.toThrow('systems.levels.hall.memory.actors.a.task')
})

test.each([0, 200])('an inner level that takes %i ms mounts before the later slices of its own level', async (ms) => {
  const posts = '<Actor tags="post"/>'.repeat(30)
  const game = await playWorld({
    'hall.xml': `<level><Level src="cell.xml"/>${posts}<Actor tags="loot"/></level>`,
    'cell.xml': '<level><Actor tags="loot"/></level>',
    'world.xml': worldOf(entry('hall', 'hall.xml', 100)),
  })
  const arrive = delay(game, 'cell.xml')
  setTimeout(() => arrive(), ms)
  await game.go(100)
  expect(game.engine.tagged('loot').map(({ scope }) => scope)).toEqual(['hall/cell', 'hall'])
})
