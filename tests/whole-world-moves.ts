import { createRandom } from 'footlight/core'
import { CAST, LEVELS } from './whole-world-scene.js'

const CHECKS = [
  'play',
  'load',
  'load',
  'load',
  'replay',
  'replay',
  'revisit',
  'interrupt',
  'outage',
  'outage',
  'remodel',
  'restart',
]

/** A list of `[check, moves, options]`. It is JSON data, so a failure can be cut down by leaving some out. */
export function scriptOf(seed) {
  const random = createRandom(seed)
  const pick = (list) => list[Math.floor(random() * list.length)]
  // Never -0, which a recording gives back as 0.
  const near = () => Math.round(random() * 120 - 60) / 10 + 0
  let here = 'yard'
  const anywhere = () => pick(Object.keys(LEVELS))
  const nearby = () => (random() < 0.8 ? here : anywhere())
  const deed = () => {
    const level = nearby()
    const [name, deeds] = pick(Object.entries(CAST[level]))
    return ['post', 'deed', { level, name, deed: pick(deeds), x: near(), z: near() }]
  }
  const go = () => ['post', 'go', [near(), 0, near() + LEVELS[(here = anywhere())]]]
  const verb = () => pick(['load', 'unload', 'release', 'release', 'retry'])
  const makers = [
    ...Array(7).fill(deed),
    go,
    go,
    () => ['step', 1 + Math.floor(random() * 30)],
    () => ['hold', pick(['forward', 'back', 'left', 'right', 'jump', 'crouch']), 1 + Math.floor(random() * 15)],
    () => ['hold', pick(['use', 'primary', 'primary', 'secondary']), 1],
    () => ['grab', `${here}/crate`],
    () => ['bounce', nearby()],
    () => ['post', 'cut', pick([0, 0, 1, 2])],
    () => ['post', 'command', { verb: verb(), level: nearby() }],
    () => ['command', verb(), nearby()],
    () => ['paused', pick([deed(), ['command', verb(), nearby()]])],
    () => ['timeScale', pick([0.5, 1, 1, 3])],
  ]
  return Array.from({ length: 6 }, () => {
    const check = pick(CHECKS)
    if (check === 'restart') here = 'yard'
    const options = {
      level: nearby(),
      file: pick(['level', 'cell.xml', 'guard.glb', 'halls.lua', 'bell.wav']),
      anew: random() < 0.4,
      slow: random() < 0.5,
      count: Math.floor(random() * 7),
    }
    const moves = Array.from({ length: 1 + Math.floor(random() * 10) }, () => pick(makers)())
    // The next check then begins on something half done.
    const last = pick([go, deed, deed, () => ['bounce', here], () => ['grab', `${here}/crate`]])()
    return [check, [...moves, last], options]
  })
}

const MOVES = {
  step: (game, ticks) => game.step(ticks),
  hold: (game, action, ticks) => game.hold(action, { ticks }),
  timeScale: (game, scale) => void (game.engine.timeScale = scale),
  async post(game, type, payload) {
    game.engine.journal.post(type, payload)
    await game.step(1)
  },
  async command(game, verb, level) {
    await game.world[verb](level)
    await game.engine.loaded()
  },
  async bounce(game, level) {
    for (const verb of ['unload', 'load', 'release']) await MOVES.command(game, verb, level)
  },
  async grab(game, name) {
    await MOVES.post(game, 'approach', name)
    for (let i = 0; i < 3; i++) {
      if (game.engine.find(name)) game.aimAt(name)
      await game.step(1)
    }
    await game.press('use')
  },
  async paused(game, move) {
    game.engine.pause()
    await make(game, move)
    game.engine.resume()
  },
}

export const make = (game, [kind, ...rest]) => MOVES[kind](game, ...rest)
