import { StrictMode } from 'react'
import { expect, test } from 'vitest'
import { logged, play } from './play.js'
import { expectSame, run, viaJson, Yard } from './saves-scene.js'

test('play after a load equals, bit for bit, the play that followed the save, collisions and all', async () => {
  const [game, other] = [
    await play(<Yard />, { seed: 3 }),
    await play(
      <StrictMode>
        <Yard />
      </StrictMode>,
      { seed: 3 },
    ),
  ]
  const saves = []
  const lines = []
  while (lines.length < 400) {
    saves.push(viaJson(await game.engine.save()))
    lines.push(...run(game, 1 + (saves.length % 23)))
  }
  lines.push(...run(game, 30))
  for (const word of ['grab', 'throw', 'enter', 'leave', 'ball', 'crate', 'plain'])
    expect(lines.join().includes(`\n${word}`), word).toBe(true)
  expect(saves.filter((save) => save.actors['hand#0']).length).toBeGreaterThan(0)
  // Back and forth in time, in one running game.
  for (let i = 0; i < saves.length; i++) {
    const save = saves[(i * 101) % saves.length]
    await other.engine.load(save)
    expectSame(run(other, 20), lines.slice(save.tick), `loaded at ${save.tick}`)
  }
  for (const save of saves.filter((_, i) => i % 12 === 5)) {
    const fresh = await play(<Yard />, { seed: 4 })
    await fresh.engine.load(save)
    expectSame(run(fresh, 30), lines.slice(save.tick), `new at ${save.tick}`)
  }
  expectSame(run(await play(<Yard />, { seed: 3 }), 200), lines, 'never saved')
  expect([...logged(game), ...logged(other), ...logged(other, 'warn')]).toEqual([])
}, 120_000)
