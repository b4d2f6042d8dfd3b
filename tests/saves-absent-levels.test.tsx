import { Actor, Level, useMessage, useRandom, useSaved, useTask } from 'footlight'
import { Physics } from 'footlight/physics'
import { useLayoutEffect, useState } from 'react'
import { expect, test, vi } from 'vitest'
import { play, quiet } from './play.js'
import { delay, entry, folderOf, playWorld, worldOf } from './world-files.js'

const FLOOR = '<Actor shape="box" size="20 1 20" position="0 -0.5 0" static="true" body="box"/>'
const FILES = {
  'outer.xml': `<level name="keep">${FLOOR}<Actor name="flag"/><Level src="inner.xml"/></level>`,
  'inner.xml': '<level name="vault"><Actor name="crate" shape="box" position="0 0.5 0" body="box"/><Chest/></level>',
  'world.xml': worldOf(entry('keep', 'outer.xml', 0)),
}
const without = (lost) => Object.fromEntries(Object.entries(FILES).filter(([name]) => name !== lost))

function Chest() {
  const [gold, setGold] = useSaved('gold', 0)
  const random = useRandom('loot')
  useLayoutEffect(() => void random(), [random])
  useMessage('loot', () => setGold(gold + 7))
  return <Actor name="chest" position={[gold, 0, 0]} />
}

function Broken(): never {
  throw new Error('The hinge is off.')
}

function Scene({ first }) {
  const [components, setComponents] = useState<object | null>({ Chest: first })
  useMessage('leave', () => setComponents(null))
  useMessage('enter', () => setComponents({ Chest }))
  return <Physics>{components && <Level src="/outer.xml" components={components} />}</Physics>
}

async function playPlain(files, first = Chest) {
  const { assets, write } = folderOf(files)
  return Object.assign(quiet(await play(<Scene first={first} />, { assets })), { write })
}

async function send(game, ...types) {
  for (const type of types) {
    game.engine.bus.send(type, undefined)
    await game.step(2)
  }
}

async function progress(game) {
  game.actor('crate').body.teleport([4, 0.5, 4])
  game.actor('flag').position.x = 3
  await send(game, 'loot')
  return game.engine.save()
}

/** Loads a save, and then the save of that. */
async function loadTwice(game, save) {
  for (let i = 0; i < 2; i++) {
    await game.engine.load(JSON.parse(JSON.stringify(save)))
    await game.step(3)
    expect(game.engine.find('crate')).toBeUndefined()
    save = await game.engine.save()
  }
  return save
}

const roll = (save) => save.random['keep/vault/loot']

const places = (game) => ['crate', 'flag', 'chest'].map((name) => Math.round(game.actor(name).position.x) + 0)

test.each(['outer.xml', 'inner.xml', 'a component'])(
  'a plain level that is left out of a load for want of %s gets its state in a later save',
  async (lost) => {
    const save = await progress(await playPlain(FILES))
    const later = await loadTwice(await playPlain(without(lost), lost in FILES ? Chest : Broken), save)
    const game = await playPlain(FILES)
    await game.engine.load(later)
    expect(places(game)).toEqual([4, 3, 7])
  },
)

test('it gets its state when it is mounted again, once', async () => {
  const game = await playPlain(without('outer.xml'))
  await loadTwice(game, await progress(await playPlain(FILES)))
  game.write('outer.xml', FILES['outer.xml'])
  await send(game, 'leave', 'enter')
  expect(places(game)).toEqual([4, 3, 7])
  await send(game, 'leave', 'enter')
  expect(places(game)).toEqual([0, 0, 0])
})

test('a save taken while it is mounted again, but still waits for a model, has its state', async () => {
  const outer = FILES['outer.xml'].replace(
    '</level>',
    '<Actor model="slow.obj"/><Actor name="keg" shape="box" position="-3 0.5 0" body="box"/></level>',
  )
  const files = { ...FILES, 'outer.xml': outer, 'slow.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' }
  const source = await playPlain(files)
  source.actor('keg').body.teleport([-6, 0.5, 0])
  const game = await playPlain(without('outer.xml'))
  await loadTwice(game, await progress(source))
  for (const [name, text] of Object.entries(files)) game.write(name, text)
  const arrive = delay(game, 'slow.obj')
  await send(game, 'leave')
  game.engine.bus.send('enter', undefined)
  await vi.waitFor(() => {
    game.engine.step(1)
    game.actor('crate')
  }, 10_000)
  game.engine.step(2)
  const early = await game.engine.save()
  arrive()
  expect(roll(early)).toEqual(roll(await source.engine.save()))

  await source.engine.restart()
  await source.engine.load(early)
  await source.step(2)
  expect([...places(source), Math.round(source.actor('keg').position.x)]).toEqual([4, 3, 7, -6])
})

test.each(['outer.xml', 'inner.xml'])(
  'when %s comes late, what its level draws at random goes on as after a load that had it',
  async (lost) => {
    const whole = await playPlain(FILES)
    const save = await progress(whole)
    await whole.engine.load(save)
    const game = await playPlain(without(lost))
    await loadTwice(game, save)
    game.write(lost, FILES[lost])
    for (let visit = 0; visit < 2; visit++) {
      await send(game, 'leave', 'enter')
      expect(game.engine.random('keep/vault/loot')()).toBe(whole.engine.random('keep/vault/loot')())
      await send(whole, 'leave', 'enter')
    }
  },
)

test('a level that came with the load keeps its own random stream while another is left out', async () => {
  const files = { ...FILES, 'outer.xml': FILES['outer.xml'].replace('</level>', '<Level src="lost.xml"/></level>') }
  const game = await playPlain(files)
  const save = await progress(game)
  await game.engine.load(save)
  await send(game, 'leave', 'enter')
  expect(roll(await game.engine.save())).not.toEqual(roll(save))
})

test('a restart drops what was kept', async () => {
  const game = await playPlain(without('outer.xml'))
  await loadTwice(game, await progress(await playPlain(FILES)))
  await game.engine.restart()
  expect((await game.engine.save()).actors).toEqual({})
})

test('a level inside a streamed one keeps its state through a retry that fails, for one that works', async () => {
  const options = { props: { components: { Chest } } }
  const game = quiet(await playWorld(without('inner.xml'), options))
  const save = await progress(await playWorld(FILES, options))
  await loadTwice(game, save)
  game.world.retry()
  await game.step(3)
  await loadTwice(game, await game.engine.save())
  game.write('inner.xml', FILES['inner.xml'])
  game.world.retry()
  await game.step(3)
  expect(places(game)).toEqual([4, 3, 7])
  expect(roll(await game.engine.save())).toEqual(roll(save))
})

test.each(['outer.xml', 'inner.xml'])('a task stays suspended though its level lacked %s at a load', async (lost) => {
  let lid
  function Ticking() {
    const task = useTask({ tick: () => {} })
    useLayoutEffect(() => void (lid = task), [task])
    return null
  }
  const options = { props: { components: { Chest: Ticking } } }
  const source = await playWorld(FILES, options)
  lid.suspend()
  const game = quiet(await playWorld(without(lost), options))
  await loadTwice(game, await source.engine.save())
  const suspended = lid
  game.write(lost, FILES[lost])
  game.world.retry()
  await game.step(3)
  expect(lid).not.toBe(suspended)
  expect(lid.state).toBe('suspended')
})
