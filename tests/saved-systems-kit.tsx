import { expect } from 'vitest'
import { logged, play } from './play.js'

const copy = (data) => JSON.parse(JSON.stringify(data))

/** A game of `Scene`, which is given a function to note its callbacks with. */
export async function start(Scene, props = {}) {
  const heard: unknown[] = []
  const game = await play(<Scene note={(...words) => void heard.push(words)} {...props} />, {
    assets: 'stories/public',
  })
  return { game, engine: game.engine, heard }
}

function trace({ engine, heard }, ticks, read) {
  heard.length = 0
  return Array.from({ length: ticks }, () => {
    engine.step(1, { draw: false })
    return JSON.stringify([engine.tick, read(engine), heard.splice(0)])
  })
}

/**
 * Plays `Scene` once with no save, and compares every bit of that with a game that saves at each of `moments`, with
 * that game loading them again, and with a new game. Gives the first play, as text, and the saves.
 */
export async function expectSamePlay(Scene, { moments, length, read }) {
  const unsaved = trace(await start(Scene), moments.at(-1) + length, read)
  const running = await start(Scene)
  const saves = []
  for (const moment of moments) {
    const from = running.engine.tick
    expect(trace(running, moment - from, read)).toEqual(unsaved.slice(from, moment))
    saves.push(copy(await running.engine.save()))
  }
  for (const save of saves) {
    for (const each of [running, await start(Scene)]) {
      await each.engine.load(copy(save))
      const after = trace(each, length, read)
      const first = after.findIndex((line, i) => line !== unsaved[save.tick + i])
      expect(after[first], `after the load of tick ${save.tick}`).toBe(
        first < 0 ? undefined : unsaved[save.tick + first],
      )
      expect(logged(each.game)).toEqual([])
    }
  }
  return { text: unsaved.join('\n'), saves }
}

export const readAgents = (engine) =>
  engine
    .tagged('agent')
    .map((agent) => [agent.name, agent.state, ...agent.position, ...agent.quaternion, ...agent.velocity])
