import { MISSED } from '../../kernel/arrivals.js'
import type { Engine } from '../../kernel/engine.js'
import { recordJournal } from '../../kernel/journal-writer.js'
import type { Recorder, Recording } from '../../kernel/recording.js'
import { Residue } from '../../kernel/residue.js'
import type { Save } from '../../kernel/save.js'
import { CheckWriter } from './checks.js'
import { MOST_TICKS, writeRecording } from './format.js'
import { Movers } from './movers.js'
import { PointerEvents } from './pointer-events.js'

/** A save cannot hold what is half loaded, so the recording begins when nothing is. */
export async function record(engine: Engine): Promise<Recorder> {
  engine.journal.player?.moveOn()
  engine.loop.catchUp()
  await engine.loaded()
  const resume = engine.holdPause()
  try {
    return recordFrom(engine, await engine.save())
  } finally {
    resume()
  }
}

function recordFrom(engine: Engine, start: Save): Recorder {
  const { loop, log } = engine
  engine.system(PointerEvents)
  const held = engine.system(Residue).read()
  const entries = recordJournal(engine)
  const movers = new Movers(engine)
  const writer = new CheckWriter()
  const { checks } = writer
  let recording: Recording | undefined

  const stop = (): Recording => {
    if (recording) return recording
    for (const remove of listeners) remove()
    movers.stop()
    // A tick that calls this is not over, and is left out.
    const end = start.tick + checks.ticks.length
    const kept = entries.stop().flatMap((entry) => {
      if (entry.tick < end || (entry.tick === end && entry.between)) return [entry]
      return entry.type === MISSED && entry.between === 'load' ? [{ ...entry, tick: end }] : []
    })
    return (recording = writeRecording({ start, end, held, journal: kept, checks }))
  }
  const stopBecause = (reason: string): void => {
    log.warn(`The recording ended at tick ${stop().end}, because ${reason}. Its stop() gives all up to there.`)
  }
  const listeners = [
    loop.afterTick.add(() => {
      writer.add(movers.take())
      if (checks.ticks.length === MOST_TICKS) stopBecause(`it has reached the limit of ${MOST_TICKS} ticks`)
    }),
    loop.beforeJump.add(() => stopBecause('a save was loaded or the game was restarted')),
  ]
  return { stop }
}
