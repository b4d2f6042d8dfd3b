import { Skybox, useEngine, useTick } from 'footlight'
import { expect, test } from 'vitest'
import { play } from './play.js'

const clockOf = (game) => {
  const { hour, preset, dayLength } = game.actor('sky')
  return { hour, preset, dayLength }
}

test.each([
  [{ hour: 8 }, { hour: 22 }],
  [{}, { preset: 'night' }],
  [{ hour: 8 }, { hour: null }],
  [{ hour: 8 }, { dayLength: 24 }],
  [{ hour: 8, dayLength: 24 }, { dayLength: 0 }],
])('a sky with %j that a ref gives %j is so in a save, and not in an earlier one', async (props, change) => {
  const [game, other] = [await play(<Skybox name="sky" {...props} />), await play(<Skybox name="sky" {...props} />)]
  const saves = []
  const clocks = []
  for (const fields of [{}, change]) {
    Object.assign(game.actor('sky'), fields)
    await game.step(5)
    saves.push(JSON.parse(JSON.stringify(await game.engine.save())))
    await game.step(5)
    clocks.push(clockOf(game))
  }
  for (const index of [1, 0]) {
    await other.engine.load(saves[index])
    await other.step(5)
    expect(clockOf(other)).toEqual(clocks[index])
  }
})

test.each([
  [{ hour: 20 }, 20.75],
  [{ preset: 'day' }, 10.75],
  [{ dayLength: 0 }, null],
])('%j in a tick counts from that tick, however long it is until a frame', async (change, expected) => {
  function Bed() {
    const engine = useEngine()
    useTick(() => void (engine.tick === 15 && Object.assign(engine.actor('sky'), change)))
    return <Skybox name="sky" preset="night" dayLength={24} />
  }
  const game = await play(<Bed />, { frameRate: 5 })
  const first = clockOf(game).hour
  await game.step(60)
  expect(clockOf(game).hour).toBeCloseTo(expected ?? first + 0.25, 1)
})
