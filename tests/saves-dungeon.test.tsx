import { createRandom } from 'footlight/core'
import { expect, test } from 'vitest'
import { Guard } from '../stories/dungeon/guard.js'
import { CAMERA, DungeonScene } from '../stories/dungeon/scene.js'
import { logged, play } from './play.js'
import { expectSame, run, viaJson } from './saves-scene.js'

const NEXT = 600

async function dungeon() {
  const game = await play(
    <DungeonScene start="store">
      <Guard />
    </DungeonScene>,
    { seed: 1, camera: CAMERA, assets: 'stories/public' },
  )
  const loose = []
  game.scene.traverse((object) => object.rig?.kind === 'dynamic' && loose.push(object))
  const watched = [...loose, ...['player', 'guard', 'figure'].map((name) => game.actor(name))]
  return { game, loose, go: (ticks) => run(game, ticks, loose, watched) }
}

test('a busy dungeon, saved at random ticks and loaded into a new game, gives the same next 600 ticks', async () => {
  const { game, loose, go } = await dungeon()
  const random = createRandom(8)
  const lines = []
  const saves = []
  const keep = async (what) => saves.push({ what, save: viaJson(await game.engine.save()) })
  const playUntil = (done) => {
    for (let i = 0; i < NEXT && !done(); i++) lines.push(...go(1))
    expect(done()).toBe(true)
  }
  const held = () => loose.some(({ body }) => body.raw?.gravityScale() === 0)
  lines.push(...go(20 + Math.floor(random() * 60)))
  playUntil(held)
  await keep('holding')
  playUntil(() => !held() && loose.some(({ body }) => body.velocity.length() > 3))
  await keep('in flight')
  lines.push(...go(20 + Math.floor(random() * 60)))
  await keep('later')
  lines.push(...go(NEXT))

  // A dungeon takes seconds to mount, so the one new game loads all three.
  const other = await dungeon()
  for (const { what, save } of saves.toReversed()) {
    await other.game.engine.load(save)
    expectSame(other.go(NEXT), lines.slice(save.tick), what)
  }
  expect([...logged(game), ...logged(other.game)]).toEqual([])
}, 240_000)
