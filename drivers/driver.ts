import type { Object3D } from 'three'
import type { NameOrObject } from '../src/contracts/rays.js'
import type { ActionNames } from '../src/input/action-names.js'
import type { ActionName } from '../src/input/bindings.js'
import type { Engine } from '../src/kernel/engine.js'
import type { Point } from '../src/math/point.js'

/** Plays a game as a player would, a whole number of ticks at a time. */
export interface Driver {
  /** Runs exactly that many ticks, waiting between them for files to load. While the game is paused the time passes and no tick runs. */
  step(ticks?: number): Promise<void>
  /** Holds one action or several for some ticks (default 1), then lets go. `value` below 1 is a stick pushed part way. */
  hold(actions: ActionName | readonly ActionName[], options?: { ticks?: number; value?: number }): Promise<void>
  /** Presses an action for one tick. */
  press(action: ActionName): Promise<void>
  /** Turns the view to an actor or a point. */
  aimAt(target: NameOrObject | Point): void
  /** The actor, light or player of that name. It throws, listing near names, when there is none. */
  actor(name: string): Object3D
}

export interface DriverOptions {
  /** The display rate to pretend, in frames per second. Default 60. */
  frameRate?: number
  /** With false, a step draws only its last frame. Default true. */
  drawEveryFrame?: boolean
}

/** This function's source is sent into pages as text, so it may use nothing from outside itself. */
export function createDriver(engine: Engine, { frameRate = 60, drawEveryFrame = true }: DriverOptions = {}): Driver {
  if (!(frameRate > 0 && frameRate < Infinity))
    throw new RangeError(`frameRate is ${frameRate}. Give a number above 0.`)
  const ROUNDING = 1e-9

  /** A game may load a save by itself, as when its player dies. The ticks that this holds must not count as stepped. */
  const settle = async (): Promise<void> => {
    while (engine.saving) await engine.saving
    await engine.loaded()
  }

  const step = async (ticks = 1): Promise<void> => {
    if (!Number.isInteger(ticks) || ticks < 0) throw new RangeError(`step(${ticks}) needs a whole number, 0 or more.`)
    await settle()
    if (engine.disposed) throw new Error('The game has been unmounted, so it cannot be stepped.')
    let untilFrame = 1 / frameRate
    // Time is cut at each tick and each frame, so that a load is waited for at the same tick whatever the frame rate.
    for (let left = ticks; left > 0 && !engine.disposed;) {
      const stopped = engine.paused || engine.timeScale === 0
      const untilTick = stopped
        ? 1 / engine.tickRate
        : (1 - engine.loop.clock.owed) / engine.tickRate / engine.timeScale
      const slice = stopped || !drawEveryFrame || untilTick < untilFrame + ROUNDING ? untilTick : untilFrame
      const before = engine.tick
      engine.advance(slice, { draw: false })
      left -= stopped ? 1 : engine.tick - before
      untilFrame -= slice
      if (engine.loading.pending || engine.saving) await settle()
      if (left > 0 && (untilFrame > ROUNDING || !drawEveryFrame)) continue
      // A page shows the very tick that was reached; a pretended display keeps its interpolation.
      if (drawEveryFrame) engine.advance(0)
      else engine.step(0)
      untilFrame = 1 / frameRate
    }
    await settle()
    // Outside a frame this gives true poses, so that a test's world matrices agree with its positions.
    engine.scene.updateMatrixWorld()
    engine.camera.updateMatrixWorld()
  }

  const checkedActions = new Set<string>()
  /** It only warns, since a test may well press a key before what reads it has mounted. */
  const checkAction = (name: string): void => {
    if (checkedActions.has(name)) return
    checkedActions.add(name)
    const actions = engine.systems.findByName('actions') as ActionNames | undefined
    const heard: string[] = []
    // The game's input is one of the listeners to `action`. Any other may be looking for any name.
    let others = actions ? -1 : 0
    engine.bus.walk((type) => {
      if (type === 'action') others++
      else if (/^(press|release):/.test(type)) heard.push(type.slice(type.indexOf(':') + 1))
    })
    const advice = actions
      ? actions.adviceOn(name, heard, others > 0)
      : others === 0 && 'The game reads no input: mount its player or its useAction first.'
    if (advice) engine.log.warn(`The test pressed the action "${name}", which nothing binds or reads. ${advice}`)
  }

  const hold: Driver['hold'] = async (actions, { ticks = 1, value = 1 } = {}) => {
    const names = [actions].flat()
    for (const name of names) engine.journal.post('action', { name, value })
    try {
      await step(ticks)
    } finally {
      for (const name of names) engine.journal.post('action', { name, value: 0 })
    }
    // Checked last, so that what mounted or first read it during the hold counts.
    if (!engine.disposed) for (const name of names) checkAction(String(name))
  }

  const aimAt = (given: NameOrObject | Point): void => {
    const named = typeof given === 'string' ? engine.actor(given) : given
    const target = 'isObject3D' in named || !('current' in named) ? named : named.current
    if (!target) throw new TypeError('aimAt was given an empty ref. Mount its actor first.')
    const point = engine.camera.position.clone()
    if ('isObject3D' in target) target.getWorldPosition(point)
    else if ('x' in target) point.copy(target)
    else point.fromArray(target)
    engine.camera.lookAt(point)
    engine.camera.updateMatrixWorld()
  }

  return { step, hold, press: (action) => hold(action), aimAt, actor: (name) => engine.actor(name) }
}
