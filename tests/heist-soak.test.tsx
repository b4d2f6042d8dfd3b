import { queryObjects } from 'node:v8'
import { createRandom } from 'footlight/core'
import { EventDispatcher } from 'three'
import { expect, test } from 'vitest'
import { objectsMadeBy, stopCompilers } from './allocations.js'
import { playHeist } from './heist-kit.js'
import { logged } from './play.js'

const ACTIONS = [
  'forward',
  'forward',
  'back',
  'left',
  'right',
  'sprint',
  'crouch',
  'jump',
  'use',
  'primary',
  'secondary',
]
/** Random walking seldom finds a doorway, so the player is put in each level in turn. */
const STARTS = [
  [-2, 0, 11],
  [-5.6, 0, -20],
  [-5.6, 0, -45],
]
/** A third of the game's own, so that ten minutes fit in a test run. Longer steps are harder on the physics. */
const TICK_RATE = 20
/** So far from the yard that it unloads. */
const DEEP_IN_THE_VAULT = [-5.6, 0, -55]

const listed = (allocations) => allocations.map((each) => Object.values(each).join(' ')).toSorted()

test('ten minutes of seeded random input raise no error and grow no heap', { timeout: 300_000 }, async () => {
  const game = await playHeist({}, { tickRate: TICK_RATE, frameRate: 0.5 })
  const { engine } = game
  const random = createRandom(10)
  const pick = (list) => list[Math.floor(random() * list.length)]
  await game.step(1)
  const start = await engine.save()
  let played = 0

  async function fidget() {
    const { time } = engine
    const { x, y, z } = game.camera.position
    game.aimAt([x + random() - 0.5, y + random() * 0.4 - 0.3, z + random() - 0.5])
    const actions = new Set([pick(ACTIONS), pick(ACTIONS), pick(ACTIONS)])
    await game.hold([...actions], { ticks: 3 + Math.floor(random() * 40) })
    expect(game.actor('player').position.y).toBeGreaterThan(-0.1)
    expect(engine.time).toBeGreaterThan(time)
    played += engine.time - time
    // React's development build measures its renders, and Node keeps those entries and searches them for each new one.
    performance.clearMeasures()
  }

  /** What the heaps hold a second from now, by name. A mesh gets its tree when a ray first comes near, so trees are left out. */
  async function heldSoon() {
    await game.step(TICK_RATE)
    const held = engine.heaps.dump().filter(({ kind }) => kind !== 'bvh')
    return listed(held.map(({ heap, kind, name }) => ({ heap, kind, name })))
  }

  /** Plays in each level, where nothing may gather while it stays mounted. */
  async function tour(minutes) {
    for (const place of STARTS) {
      game.actor('player').teleport(place)
      await game.step(TICK_RATE)
      const here = await engine.save()
      const held = await heldSoon()
      for (const end = played + (minutes * 60) / STARTS.length; played < end;) {
        await fidget()
        if (engine.paused && game.hud.all('dialog', 'Caught').length > 0) await engine.load(here)
      }
      await engine.load(here)
      expect(await heldSoon()).toEqual(held)
    }
  }

  /** Buffers are as large as their level has needed, so this comes to the start by way of where the yard unloads. */
  async function census() {
    await engine.load(start)
    game.actor('player').teleport(DEEP_IN_THE_VAULT)
    await game.step(TICK_RATE)
    await engine.load(start)
    await game.step(TICK_RATE)
    // These are three's objects, geometries, materials and textures that a full collection leaves.
    return { heaps: listed(engine.heaps.dump()), objects: queryObjects(EventDispatcher, { format: 'count' }) }
  }

  // This makes all that is kept from its first use.
  await tour(1)
  const before = await census()
  await tour(9)
  const after = await census()

  expect(played).toBeGreaterThanOrEqual(600)
  expect([...logged(game), ...logged(game, 'warn')]).toEqual([])
  expect(after).toEqual(before)
})

// It comes last, since all is slow after it.
test('in a steady frame of the example game, with the player walking, our code makes no object', async () => {
  const game = await playHeist({}, { frameRate: 4 })
  // So slowly that the light meter, which React draws, stays as it is.
  game.engine.journal.post('action', { name: 'forward', value: 0.02 })
  await stopCompilers()
  // The game's beats fall on these ticks. What is made only once is not in both.
  const made = []
  for (const tick of [48, 60]) {
    await game.step(tick - game.engine.tick)
    made.push(await objectsMadeBy(() => game.engine.advance(1 / 60)))
  }
  expect(Object.keys(made[0]).filter((maker) => maker in made[1])).toEqual([])
  expect(game.actor('player').groundSpeed).toBeGreaterThan(0)
  // It would have seen one.
  expect(Object.keys(await objectsMadeBy(() => game.engine.tasks.list()))).toContain('src/kernel/scheduler.ts list')
})
