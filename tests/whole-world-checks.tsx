import { consoleSink } from 'footlight/core'
import { findLeaks } from 'footlight/editor'
import { renderGame } from 'footlight/testing'
import { createRef, Fragment, StrictMode } from 'react'
import { Pacer } from '../src/level/streaming/pacer.js'
import { stall, tickAfterArrivals, withhold } from './whole-world-hindrances.js'
import { make } from './whole-world-moves.js'
import { readGame, readLevel, readSave, saveText } from './whole-world-readings.js'
import { LEVELS, WholeWorld } from './whole-world-scene.js'
import { tickBetweenSlices } from './world-files.js'

/** The places at which two pieces of data differ. */
function differences(a, b, place = '') {
  if (Object.is(a, b)) return []
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object')
    return [`${place}: ${JSON.stringify(a)?.slice(0, 200)} became ${JSON.stringify(b)?.slice(0, 200)}`]
  return Object.keys({ ...a, ...b }).flatMap((key) => differences(a[key], b[key], `${place}.${key}`))
}

function same(promise, a, b) {
  const found = differences(a, b)
  if (found.length > 0) throw new Error(`${promise}\n${found.slice(0, 12).join('\n')}`)
}

/** The game before the moves and after each, between its first and last saves. */
async function trace(game, moves) {
  const states = [await readSave(game), readGame(game)]
  for (const move of moves) {
    await make(game, move)
    states.push(readGame(game))
  }
  return [...states, await readSave(game)]
}

async function retrace(promise, game, moves, states) {
  for (const [i, state] of (await trace(game, moves)).entries())
    same(`${promise}, at state ${i} of ${states.length}`, states[i], state)
}

/** If `slow`, ticks run between the steps of streaming, as in a browser. */
async function play(game, moves, slow = false) {
  if (slow) tickBetweenSlices(game)
  for (const move of moves) await make(game, move)
  delete game.engine.system(Pacer).perform
}

/** A save does not keep the motion of a camera that has unmounted, while the view blends away from it. */
async function outwaitLostCamera(game) {
  const { cameras } = (await game.engine.save()).systems
  if (cameras?.layers.some(({ shot }) => shot === undefined)) await game.step(20)
}

/** What the player keeps on the heaps. */
const BARE = {
  1: ['physics player'],
  3: ['physics player', 'scene capsule 3', 'scene capsule 3 instance matrices', 'scene default'],
}

async function emptied(game) {
  for (const level in LEVELS) await make(game, ['command', 'unload', level])
  // Long enough for sounds to ring out.
  await game.step(70)
  return game.engine.heaps
    .dump()
    .map(({ heap, name }) => `${heap} ${name}`)
    .toSorted()
}

/** Each takes the run, whose `game` it may replace, and the rest of its entry in a script. */
const CHECKS = {
  play: (run, moves, { slow }) => play(run.game, moves, slow),

  async load(run, moves, { anew }) {
    await outwaitLostCamera(run.game)
    const text = await saveText(run.game)
    const states = await trace(run.game, moves)
    if (anew) await run.renew()
    await run.game.engine.load(JSON.parse(text))
    await retrace('A loaded game goes on as the saved one did', run.game, moves, states)
  },

  async replay(run, moves, { anew, slow, count }) {
    await outwaitLostCamera(run.game)
    const recorder = await run.game.engine.record()
    const stopTicking = count % 2 ? tickAfterArrivals(run.game) : undefined
    await play(run.game, [...moves, ['step', 1]], slow)
    stopTicking?.()
    const text = JSON.stringify(recorder.stop())
    const last = await trace(run.game, [])
    if (anew) await run.renew()
    const replay = await run.game.engine.replay(JSON.parse(text))
    if (count > 4) await replay.seek(replay.end - count)
    if (count > 4) await replay.seek(replay.start + 1)
    await replay.seek(replay.end)
    same('A playback does not diverge', undefined, replay.divergence)
    await retrace('A playback ends as the game did', run.game, [], last)
  },

  async restart(run, moves) {
    await run.game.engine.restart()
    const states = await trace(run.game, moves)
    await run.renew()
    await retrace('A restarted game plays as a new one', run.game, moves, states)
  },

  async revisit({ game }, moves, { level }) {
    await make(game, ['command', 'load', level])
    const read = async () => {
      const { state, random, actors } = await game.engine.save()
      const own = Object.entries(actors).filter(([id]) => id.startsWith(`${level}/`))
      return { state, random, actors: Object.fromEntries(own), read: readLevel(game, level) }
    }
    const before = await read()
    await make(game, ['command', 'unload', level])
    await make(game, ['command', 'load', level])
    same('A level returns as it left', before, await read())
    await play(game, [['command', 'release', level], ...moves])
  },

  /** A file is missing as a level returns, by command or with a save. Then it is saved again and retried. */
  async outage(run, moves, { level, file, anew, slow, count }) {
    await make(run.game, ['command', 'load', level])
    const before = readLevel(run.game, level)
    const text = await saveText(run.game)
    if (anew) await run.renew()
    const { game, faults } = run
    for (const each in LEVELS) await make(game, ['command', 'unload', each])
    same('Nothing is logged', [], faults)
    const mend = withhold(game, file === 'level' ? `${level.replace('annex', 'yard')}.xml` : file)
    if (anew || slow) await game.engine.load(JSON.parse(text))
    else await make(game, ['command', 'load', level])
    const later = await saveText(game)
    mend()
    if (count % 2) await game.engine.load(JSON.parse(later))
    game.world.retry()
    await game.engine.loaded()
    await make(game, ['command', 'load', level])
    same('A level that lacked a file is as it left after a retry', before, readLevel(game, level))
    same(
      'Only the file is reported',
      [],
      faults.splice(0).filter((fault) => !/withheld|did not load/.test(fault)),
    )
    await play(game, [...Object.keys(LEVELS).map((each) => ['command', 'release', each]), ...moves])
  },

  /** A save does not hold a navmesh's build, so play after this load need not be the same. */
  async remodel(run, moves, { anew }) {
    await play(run.game, [['post', 'deed', { level: 'yard', name: 'block', deed: 'hide' }], ...moves])
    const text = await saveText(run.game)
    if (anew) await run.renew()
    await run.game.engine.load(JSON.parse(text))
    await play(run.game, [
      ['step', 31],
      ['command', 'load', 'yard'],
      ['step', 1],
    ])
    run.game.actor('yard/block').visible = true
    await play(run.game, [
      ['step', 31],
      ['step', 31],
      ['command', 'release', 'yard'],
    ])
  },

  /** Saves while a level is partly there, and loads that. */
  async interrupt(run, moves, { level, anew, slow, count }) {
    await make(run.game, ['command', 'load', level])
    const before = readLevel(run.game, level)
    if (slow) await make(run.game, ['command', 'unload', level])
    const release = await stall(run.game, slow ? 'load' : 'unload', level, slow ? count + 1 : count)
    const ticks = run.game.world.levels.find(({ name }) => name === level).state !== 'loaded'
    if (ticks) run.game.engine.step(2)
    const saving = saveText(run.game)
    release()
    const text = await saving
    await run.game.engine.loaded()
    if (anew) await run.renew()
    await run.game.engine.load(JSON.parse(text))
    await make(run.game, ['command', 'load', level])
    same('A level that was partly there in a save returns as it left', before, readLevel(run.game, level))
    await play(run.game, [['command', 'release', level], ...moves])
  },
}

async function end({ game, bare, faults }) {
  const dump = await emptied(game)
  same(
    'Levels leave nothing behind',
    [],
    findLeaks(game.engine).map(({ level, name }) => `${level} ${name}`),
  )
  same('Heaps return to their totals', bare, dump)
  await game.unmount()
  const { heaps, tasks } = game.engine
  same('Nothing is left after unmounting', [[], []], [heaps.dump(), tasks.list().map(({ name }) => name)])
  same('Nothing is logged', [], faults)
}

/** Plays a script of `[check, moves, options]`, and throws at the first broken promise, with the `index` of its entry. */
export async function runScript(script, { person, strict, finished, ...options }) {
  const Mode = strict ? StrictMode : Fragment
  const frameRates = [60, 144, 30]
  const run = {
    game: undefined,
    bare: BARE[person],
    faults: [],
    async renew() {
      if (run.game) await end(run)
      const world = createRef()
      const game = await renderGame(
        <Mode>
          <WholeWorld person={person} world={world} />
        </Mode>,
        { ...options, frameRate: frameRates[0] },
      )
      frameRates.push(frameRates.shift())
      const { log } = game.engine
      const note = ({ level, message }) => void ((level === 'warn' || level === 'error') && run.faults.push(message))
      log.entries.forEach(note)
      log.addSink(note)
      log.removeSink(consoleSink)
      run.game = Object.defineProperty(game, 'world', { get: () => world.current })
    },
  }
  try {
    await run.renew()
    for (const [index, [check, ...rest]] of script.entries())
      await CHECKS[check](run, ...rest).catch((error) => Promise.reject(Object.assign(error, { index })))
    await finished?.(run.game)
    await end(run)
  } finally {
    await run.game?.unmount()
  }
}
