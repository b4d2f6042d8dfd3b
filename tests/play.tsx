import { consoleSink } from 'footlight/core'
import { renderGame } from 'footlight/testing'
import { onTestFinished } from 'vitest'

/** `renderGame`, unmounted after the test. */
export async function play(element, options = {}) {
  const game = await renderGame(element, options)
  onTestFinished(() => game.unmount())
  return game
}

/** The messages of one level in a game's log. */
export const logged = ({ engine }, level = 'error') =>
  engine.log.entries.filter((entry) => entry.level === level).map((entry) => entry.message)

/** Keeps a game's expected errors off the console. */
export function quiet(game) {
  game.engine.log.removeSink(consoleSink)
  return game
}
