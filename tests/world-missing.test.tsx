import { Actor, useMessage, useRandom, useSaved } from 'footlight'
import { expect, test, vi } from 'vitest'
import { logged, quiet } from './play.js'
import { entry, HALL, HALLS, playWorld, poses, worldOf } from './world-files.js'

const SLAB = `v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n`
const CRATE = '<Actor name="crate" shape="box" position="0 2 -3" body="box"/>'
const STATUE = HALL.replace('</level>', '<Actor name="statue" model="slab.obj" position="0 9 0"/></level>')

const Deck = () => <Actor static model="/slab.obj" body="world" />

/** Two levels of that text, 60 and 80 m from the player. */
async function playFar(text, files = {}) {
  const onLevelError = vi.fn()
  const world = worldOf(entry('hall', 'hall.xml', 0), entry('far', 'far.xml', -60), entry('twin', 'far.xml', -80))
  const props = { onLevelError, components: { Deck } }
  const game = await playWorld({ ...HALLS, 'world.xml': world, 'far.xml': text, ...files }, { props })
  const status = (name) => game.world.levels.find((level) => level.name === name)
  return Object.assign(quiet(game), { onLevelError, status })
}

const hasPlaceholder = (game, name) => game.actor(name).getObjectByName('placeholder') !== undefined

test.each([
  ['its own', '<Actor static="true" model="slab.obj" body="world"/>'],
  ["a child's", '<Actor static="true" body="world"><Actor model="slab.obj"/></Actor>'],
  ["a lift's", '<Actor model="slab.obj" body="box" body.kinematic="true"/>'],
])('a level fails without %s model for a floor, holds the player, and comes with a retry', async (_, floor) => {
  const game = await playFar(`<level>${floor}${CRATE}</level>`)
  await game.go(-52, 60)
  expect([game.states().far, game.actor('player').position.y]).toEqual(['failed', 0])
  expect(game.onLevelError.mock.calls).toEqual([['far', game.status('far').error]])
  expect(game.status('far').error.message).toContain('"/slab.obj"')
  expect(logged(game)).toEqual([expect.stringContaining('/slab.obj')])
  game.write('slab.obj', SLAB)
  game.world.retry()
  await game.step(60)
  expect(game.status('far')).toEqual({ name: 'far', position: [0, 0, -60], state: 'loaded', progress: 1 })
  expect(game.actor('player').grounded).toBe(true)
  expect(game.actor('far/crate').position.y).toBeCloseTo(0.5, 1)
})

test.each([
  ['a texture', '<Actor shape="box" material.map="lost.png"/>', '/lost.png'],
  ["a loose body's model", '<Actor model="lost.obj" body="box"/>', '/lost.obj'],
  ['a graph', '<NavGraph src="lost.nav"/>', '/lost.nav'],
])('a level without %s is played, with one report, and its edge is still an edge', async (_, element, url) => {
  const game = await playFar(HALL.replace('</level>', `${element}</level>`))
  await game.go(-45, 60)
  expect(game.states().far).toBe('loaded')
  expect(game.onLevelError.mock.calls).toEqual([['far', game.status('far').error]])
  expect(game.status('far').error.message).toContain(`"${url}"`)
  expect(game.actor('player').position.y).toBeLessThan(-3)
})

test('a retry fetches a file that another level still holds, and keeps what was moved', async () => {
  const game = await playFar(STATUE)
  await game.go(-62, 5)
  game.actor('far/crate').body.teleport([6, 0.5, -54])
  await game.step(5)
  game.write('slab.obj', SLAB)
  game.world.retry('far')
  await game.step(5)
  expect([hasPlaceholder(game, 'far/statue'), game.status('far').error]).toEqual([false, undefined])
  expect([hasPlaceholder(game, 'twin/statue'), game.status('twin').error]).toEqual([true, expect.any(Error)])
  expect(game.actor('far/crate').position.x).toBeCloseTo(6)
  expect(game.actor('player').position.y).toBeCloseTo(0, 1)
})

test('a retry reads a file with mistakes again, though another level holds it', async () => {
  const game = await playFar(HALL.replace('range=', 'rang='))
  await game.go(-62, 5)
  game.write('far.xml', HALL)
  game.world.retry()
  await game.step(1)
  expect(game.world.levels.map(({ error }) => error)).toEqual([undefined, undefined, undefined])
})

test.each([
  ["a game's component", '<Deck/>', 'slab.obj', SLAB],
  ['an inner level', '<Level src="inner.xml"/>', 'inner.xml', HALL],
])('the player waits where %s lacks what may be the floor', async (_, element, name, text) => {
  const game = await playFar(`<level>${element}</level>`)
  await game.go(-55, 60)
  expect(game.actor('player').position.y).toBe(0)
  expect(game.status('far').error.message).toContain(name)
  expect(game.status('twin').error.message).toContain(name)
  game.write(name, text)
  game.world.retry()
  await game.step(30)
  expect([game.status('far').error, game.actor('player').grounded]).toEqual([undefined, true])
})

test('a playback loses the file that the game lost, though it is there now', async () => {
  const text = `<level><Actor static="true" model="slab.obj" body="world"/>${CRATE}</level>`
  const game = await playFar(text)
  const trace = (each) => [each.states(), each.onLevelError.mock.calls.length]
  const recorder = await game.engine.record()
  await game.step(1)
  await game.world.load('far')
  await game.step(10)
  const failed = trace(game)
  await game.step(1)
  game.write('slab.obj', SLAB)
  game.world.retry()
  await game.step(20)
  const recording = JSON.parse(JSON.stringify(recorder.stop()))

  const other = await playFar(text, { 'slab.obj': SLAB })
  const replay = await other.engine.replay(recording)
  await other.step(11)
  expect([trace(other), failed[0].far]).toEqual([failed, 'failed'])
  await other.step(21)
  expect([poses(other, 'far/crate'), replay.divergence]).toEqual([poses(game, 'far/crate'), undefined])
})

function Chest() {
  const [gold, setGold] = useSaved('gold', 0)
  const random = useRandom('loot')
  useMessage('loot', () => setGold(gold + random()))
  return <Actor name="chest" position={[gold, 0, 0]} />
}

test.each(['slab.obj', 'far.xml', 'world.xml'])(
  'a save that is loaded while %s is missing loses nothing, even if it is saved again before the retry',
  async (lost) => {
    const files = {
      'slab.obj': SLAB,
      'hall.xml': HALL,
      'far.xml': `<level><Actor static="true" model="slab.obj" body="world"/>${CRATE}<Chest/></level>`,
      'world.xml': worldOf(
        entry('hall', 'hall.xml', 0),
        entry('far', 'far.xml', -60),
        entry('cellar', 'hall.xml', 200),
      ),
    }
    const options = { props: { components: { Chest } } }
    const loot = (game) => {
      game.engine.bus.send('loot', undefined)
      return game.step(1)
    }
    const game = await playWorld(files, options)
    game.actor('hall/crate').body.teleport([4, 0.5, 4])
    await game.go(-55, 2)
    await game.world.load('cellar')
    game.actor('far/crate').body.teleport([-4, 0.5, -60])
    await loot(game)
    await game.step(60)
    let save = await game.engine.save()

    const { [lost]: _, ...rest } = files
    const other = quiet(await playWorld(rest, options))
    for (let i = 0; i < 2; i++) {
      await other.engine.load(JSON.parse(JSON.stringify(save)))
      await other.step(5)
      expect(other.engine.find('far/crate')).toBeUndefined()
      save = await other.engine.save()
    }
    other.write(lost, files[lost])
    other.world.retry()
    await other.step(2)
    expect(other.states()).toEqual({ hall: 'unloaded', far: 'loaded', cellar: 'loaded' })
    for (const each of [game, other]) await loot(each)
    expect(other.actor('far/chest').position).toEqual(game.actor('far/chest').position)
    expect(other.actor('far/crate').position.x).toBeCloseTo(-4, 2)
    await other.go(5)
    expect(other.actor('hall/crate').position.x).toBeCloseTo(4, 2)
  },
)
