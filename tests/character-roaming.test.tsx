import { createRandom } from 'footlight/core'
import { expect, test } from 'vitest'
import { HALF, Room, roomOf } from './character-rooms.js'
import { feet } from './physics-scene.js'
import { logged, play } from './play.js'
import { seeds } from './seeds.js'

const SEEDS = seeds('1-6')
const ACTIONS = { forward: 0.9, sprint: 0.4, crouch: 0.2, jump: 0.4 }

/** Turns and changes its keys at random, and returns its stance after each tick. */
function roam(game, random, moves) {
  const { engine } = game
  const path = []
  for (let move = 0; move < moves; move++) {
    const heading = random() * 2 * Math.PI
    game.aimAt([feet(game).x + 99 * Math.sin(heading), feet(game).y, feet(game).z + 99 * Math.cos(heading)])
    for (const [name, chance] of Object.entries(ACTIONS))
      engine.journal.post('action', { name, value: Number(random() < chance) })
    for (let ticks = 5 + random() * 40; ticks > 0; ticks--) {
      engine.step(1, { draw: false })
      path.push({ tick: engine.tick, at: feet(game).clone(), crouching: game.actor('player').crouching })
    }
  }
  return path
}

/** What is wrong with a stance, by the room's own arithmetic. */
function faultOf({ tick, at, crouching }, before, { origin, slabs }) {
  const { x, y, z } = at.clone().sub(origin)
  // Wedged between steep faces, its feet may hang less than a step into the floor.
  if (!(Math.abs(x) < HALF && Math.abs(z) < HALF && y > -0.5)) return 'out of the room'
  // In a tick it sprints 0.13 m, and a platform or a steep slope may add as much.
  if (Math.hypot(at.x - before.x, at.z - before.z) > 0.3) return 'too fast'
  for (const height of crouching ? [0.8] : [0.8, 1.15, 1.5]) {
    const spine = at.clone().setY(at.y + height)
    const slab = slabs.find((each) => !each.swing && each.distanceTo(spine, tick) < 0.24)
    if (slab) return `in a ${slab.kind}`
  }
}

test.each(SEEDS)(
  'it keeps out of things, is never stuck, and goes the same way after a load, in room %i',
  async (seed) => {
    const room = roomOf(seed)
    const game = await play(<Room {...room} />)
    const path = roam(game, createRandom(seed, 'before'), 20)
    const save = JSON.stringify(await game.engine.save())
    const after = roam(game, createRandom(seed, 'after'), 20)
    path.push(...after)
    const faults = path.map((stance, i) => [stance.tick, faultOf(stance, (path[i - 1] ?? stance).at, room)])
    expect(faults.find(([, fault]) => fault)).toBeUndefined()
    expect(Math.max(...after.map(({ at }) => at.distanceTo(after[0].at)))).toBeGreaterThan(1)

    await game.engine.load(JSON.parse(save))
    expect(roam(game, createRandom(seed, 'after'), 20)).toEqual(after)
    expect(logged(game)).toEqual([])
  },
)
