import { HeistScene } from '../examples/heist/src/heist.js'
import { play } from './play.js'

export const ASSETS = 'examples/heist/public'

/** Few frames are drawn, since only the ticks matter here. */
export const playHeist = (props = {}, options = {}) =>
  play(<HeistScene title={false} {...props} />, { assets: ASSETS, frameRate: 2, ...options })

/** The mood of the most roused guard. */
export const moods = ({ engine }) => ['hunting', 'curious'].find((mood) => engine.tagged(mood).length > 0) ?? 'calm'

export async function until(game, done, seconds = 30) {
  for (let tenths = 0; !done(); tenths++) {
    if (tenths > seconds * 10) throw new Error(`After ${seconds} s, still not ${done}. The HUD says: ${game.hud.text}`)
    await game.step(6)
  }
}

/** Walks through each `x z` of a route in turn, as a player would: by turning the view and holding keys. */
export async function walk(game, route) {
  const { position } = game.actor('player')
  for (const [x, z] of route.split('; ').map((place) => place.split(' ').map(Number))) {
    for (let tries = 0; Math.hypot(x - position.x, z - position.z) > 0.4; tries++) {
      if (game.engine.paused) return
      if (tries > 300) throw new Error(`Stuck at ${position.toArray()} on the way to ${x}, ${z}: ${game.hud.text}`)
      game.aimAt([x, game.camera.position.y, z])
      await game.hold('forward', { ticks: 6 })
    }
  }
}

export async function use(game, name) {
  game.aimAt(name)
  await game.step(12)
  await game.press('use')
  await game.step(6)
}
