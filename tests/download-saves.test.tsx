import { Actor, useEngine, useSaveSlots, useTick } from 'footlight'
import { createEngine } from 'footlight/core'
import { useLayoutEffect } from 'react'
import { expect, test } from 'vitest'
import { SaveCode } from '../hooks/save-code.js'
import { play } from './play.js'

const box = <Actor name="box" shape="box" />

/** A game in a page, which has had no use for the code that takes a save, and now could not fetch it. */
async function offline() {
  const game = await play(box)
  Object.assign(game.engine.system(SaveCode), { code: undefined, fetch: () => Promise.reject(new Error('offline')) })
  return game
}

/** Saves, changes the game and ends it, with no wait between them, as a page that is closing does. */
function saveAndLeave(engine) {
  engine.actor('box').position.x = 1
  const saved = engine.save()
  engine.actor('box').position.x = 2
  engine.dispose()
  return saved
}

const AT_THE_CALL = { actors: { box: { position: [1, 0, 0] } } }

test('the first save through useEngine is taken in the call', async () => {
  let held
  function Keeper() {
    const engine = useEngine()
    useLayoutEffect(() => void (held = engine))
    return box
  }
  const game = await offline()
  await game.rerender(<Keeper />)
  expect(await saveAndLeave(held)).toMatchObject(AT_THE_CALL)
})

test('the first save through onReady is taken in the call', async () => {
  const saves = []
  await play(box, {
    onReady(engine) {
      engine.actor('box').position.x = 1
      saves.push(engine.save())
      engine.actor('box').position.x = 2
    },
  })
  expect(await saves[0]).toMatchObject(AT_THE_CALL)
})

test("the first save through a test's engine is taken in the call", async () => {
  const game = await play(box)
  expect(await saveAndLeave(game.engine)).toMatchObject(AT_THE_CALL)
})

test('the first save to a slot needs no fetch', async () => {
  let menu
  function Slots() {
    menu = useSaveSlots('game')
    return box
  }
  const game = await offline()
  await game.rerender(<Slots />)
  expect(await menu.save('quick')).toBe(true)
})

test('the first save in a tick is of the end of that tick, and holds up no tick', async () => {
  const saves = []
  function Walker() {
    const engine = useEngine()
    useTick(() => {
      engine.actor('box').position.x++
      if (engine.tick === 4) saves.push(engine.save())
    })
    return box
  }
  const game = await offline()
  await game.rerender(<Walker />)
  game.engine.step(8)
  expect(game.engine.tick).toBe(8)
  expect(await saves[0]).toMatchObject({ tick: 5, actors: { box: { position: [5, 0, 0] } } })
})

test('a tool that saves a game with no way to its own engine gets the tick at which it asked', async () => {
  const { engine } = await play(box)
  engine.system(SaveCode).code = undefined
  const saved = engine.save()
  engine.step(3)
  expect([(await saved).tick, engine.tick]).toEqual([0, 0])
})

test("a tool's first calls are made in their order once the code is here, before any tick", async () => {
  const game = await play(box)
  const { engine } = game
  await game.step(2)
  const early = await engine.save()
  await game.step(5)
  engine.system(SaveCode).code = undefined
  const calls = [engine.save(), engine.load(early), engine.save()]
  engine.step(3)
  const [before, , after] = await Promise.all(calls)
  expect([before.tick, after.tick, engine.tick]).toEqual([7, 2, 2])
})

test('an engine with no scene refuses to save or record, and says which can', async () => {
  for (const call of ['save', 'restart', 'record'])
    await expect(createEngine()[call]()).rejects.toThrow(/no scene.*<Game>/)
})
