import type { JournalEntry } from './journal.js'
import type { Save } from './save.js'

/** A stretch of play. It is JSON data: see docs/replay.md for the members. */
export interface Recording {
  version: number
  start: Save
  /** The tick at which it was stopped. */
  end: number
  /** What input had left behind at the start, which a save does not keep: held actions and the pause menu. */
  held: Record<string, unknown>
  journal: JournalEntry[]
  checks: { actors: string[]; ticks: string[] }
  checksum: string
}

export interface Recorder {
  /** Ends the recording, and gives it. Later calls give the same. */
  stop(): Recording
}

/** Where a playback first differed from its recording. */
export interface Divergence {
  /** The first tick that ended differently: `engine.tick` as that tick saw it. */
  readonly tick: number
  /** The name of an actor that differed, or its identity if it has none. Undefined if the checks cannot tell. */
  readonly actor: string | undefined
}

/** The handle of a playback. */
export interface Replay {
  /** The ticks at which it begins and ends. */
  readonly start: number
  readonly end: number
  /** Whether input is coming from it. */
  readonly playing: boolean
  /** Undefined while every tick that has been played has matched. */
  readonly divergence: Divergence | undefined
  /** Goes back or forward to a tick, or to the nearer end. A later call takes over from one that is under way. */
  seek(tick: number): Promise<void>
  /** Hands the game, as it is now, back to live input. */
  stop(): void
}
