import { useSaved } from 'footlight'
import { expect, test, vi } from 'vitest'
import { Pacer } from '../src/level/streaming/pacer.js'
import { logged } from './play.js'
import { crowded, delay, entry, HALL, HALLS, playWorld, poses, worldOf } from './world-files.js'

const FILES = {
  ...HALLS,
  'far.xml': crowded(40).replace('0 2 -3', '0 6 -3'),
  'world.xml': worldOf(entry('hall', 'hall.xml', 0), entry('far', 'far.xml', -60), entry('vault', 'hall.xml', 200)),
}

const json = (data) => JSON.parse(JSON.stringify(data))

test('a save brings back the levels that were loaded, the commands, and what the others remember', async () => {
  const game = await playWorld(FILES)
  await game.step(1)
  game.actor('crate').body.teleport([6, 0.5, 6])
  await game.step(20)
  await game.world.load('vault')
  await game.go(-55, 20)
  const save = json(await game.engine.save())
  const falling = poses(game, 'far/crate', 'vault/crate')

  const other = await playWorld(FILES)
  await other.engine.load(save)
  expect(other.states()).toEqual({ hall: 'unloaded', far: 'loaded', vault: 'loaded' })
  expect(poses(other, 'far/crate', 'vault/crate')).toEqual(falling)
  await other.go(0, 5)
  expect(other.states()).toEqual({ hall: 'loaded', far: 'unloaded', vault: 'loaded' })
  expect(other.actor('hall/crate').position.x).toBeCloseTo(6)
  expect(logged(other)).toEqual([])
})

test('loading an earlier save forgets what was moved since', async () => {
  const game = await playWorld(FILES)
  const save = json(await game.engine.save())
  await game.go(-55, 2)
  game.actor('far/crate').body.teleport([6, 0.5, -60])
  await game.step(2)
  await game.go(0)
  await game.engine.load(save)
  await game.go(-55)
  expect(game.actor('far/crate').position.x).toBe(0)
})

test('a level that was on its way at a save arrives after the load', async () => {
  const game = await playWorld(FILES)
  const arrive = delay(game, 'far.xml')
  game.actor('player').teleport([0, 0, -55])
  game.engine.step(3)
  const saving = game.engine.save()
  arrive()
  const other = await playWorld(FILES)
  await other.engine.load(json(await saving))
  await other.step(30)
  expect(other.states().far).toBe('loaded')
  expect(other.actor('player').position.y).toBeCloseTo(0, 1)
})

test('a playback gets a slow level at the tick at which the game did, and its commands too', async () => {
  const files = { ...FILES, 'far.xml': HALL.replace('0 2 -3', '0 9 -3') }
  const game = await playWorld(files)
  const arrive = delay(game, 'far.xml')
  const recorder = await game.engine.record()
  await game.step(5)
  const loading = game.world.load('far')
  await Promise.resolve()
  game.engine.step(30)
  arrive()
  await loading
  await game.step(10)
  await game.world.unload('hall')
  await game.step(10)
  const recording = json(recorder.stop())

  const other = await playWorld(files, { frameRate: 144 })
  await other.engine.replay(recording)
  await other.step(34)
  expect(other.states().far).toBe('loading')
  await other.step(21)
  expect(other.states()).toEqual(game.states())
  expect(poses(other, 'far/crate', 'player')).toEqual(poses(game, 'far/crate', 'player'))
})

test('levels that came and went over many ticks, as in a browser, replay tick for tick', async () => {
  const game = await playWorld(FILES)
  const waiting = []
  vi.spyOn(game.engine.system(Pacer), 'perform').mockImplementation(async (work) => void waiting.push(work))
  const trace = ({ engine, states }) => [states(), engine.stats.actors, engine.find('far/crate')?.position.toArray()]
  const recorder = await game.engine.record()
  const live = []
  const tick = async () => {
    game.engine.step(1)
    if (live.length % 3 === 0) waiting.shift()?.()
    await new Promise((resolve) => setImmediate(resolve))
    live.push(trace(game))
  }
  for (const [command, goal] of [
    ['load', 'loaded'],
    ['unload', 'unloaded'],
    ['load', 'loaded'],
  ]) {
    await tick()
    void game.world[command]('far')
    await Promise.resolve()
    live[live.length - 1] = trace(game)
    while (game.states().far !== goal) await tick()
  }
  expect(new Set(live.map(([, actors]) => actors)).size).toBeGreaterThan(4)
  const recording = json(recorder.stop())

  const other = await playWorld(FILES)
  await other.engine.replay(recording)
  for (const expected of live) {
    await other.step(1)
    expect(trace(other)).toEqual(expected)
  }
})

test('a migration reaches the state of a level that is away as it does that of one that is loaded', async () => {
  let door
  const components = { Door: () => void ([door] = useSaved('open', 0)) }
  const files = { ...HALLS, 'hall.xml': HALL.replace('<Light', '<Door/><Light') }
  const game = await playWorld(files, { props: { components } })
  await game.step(1)
  game.actor('crate').body.teleport([6, 0.5, 6])
  await game.go(-55, 2)
  const save = json(await game.engine.save())
  const seen = []
  const raise = ({ state, actors }) => {
    seen.push(Object.keys(state).toSorted())
    for (const key in state) state[key] += 1
    delete actors['hall/crate']
  }
  const other = await playWorld(files, { props: { components }, saveVersion: 3, migrations: { 2: raise, 3: raise } })
  await other.engine.load(save)
  expect(seen[0]).toEqual(['far-hall/open', 'hall/open'])
  expect((await other.engine.save()).state).toEqual({ 'far-hall/open': 2 })
  await other.go(5, 2)
  expect([door, other.actor('hall/crate').position.x]).toEqual([2, expect.closeTo(0)])
})

test('a recording plays though a message called a level off, and another followed in the same tick', async () => {
  const game = await playWorld(FILES)
  const recorder = await game.engine.record()
  game.engine.bus.on('dither', () => void [game.world.load('vault'), game.world.unload('vault')])
  for (const type of ['dither', 'wave']) game.engine.journal.post(type)
  await game.step(4)
  const replay = await game.engine.replay(json(recorder.stop()))
  await replay.seek(replay.end)
  expect([game.engine.tick, replay.divergence]).toEqual([4, undefined])
})
