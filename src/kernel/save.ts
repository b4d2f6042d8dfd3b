import type { Recorder, Replay } from './recording.js'

/** A saved game. It is JSON data: see docs/saves.md for the members. */
export interface Save {
  /** The version of Footlight's format. */
  version: number
  /** The game's own version, from `saveVersion`. */
  gameVersion: number
  seed: number | string
  tickRate: number
  tick: number
  /** `useSaved` state, by key. In a level the key begins with the level's path: `far-hall/opened`. */
  state: Record<string, unknown>
  /** The random streams, by name. */
  random: Record<string, number[]>
  /** What differs from the props, by identity. */
  actors: Record<string, Record<string, unknown>>
  systems: Record<string, unknown>
}

/** Brings a save up from one version of a game to the next. It may edit the save, which is a copy, or return another. */
export type Migration = (save: Save) => Save | void

export interface SaveOptions {
  /** The version of the game's own saved state, a whole number. Default 1. */
  saveVersion?: number
  /** By version: what turns a save of the version before into that one. Default none. */
  migrations?: Readonly<Record<number, Migration>>
}

/** What the engine asks of src/persistence, which it may not import. */
export interface Saver {
  save(): Promise<Save>
  load(save: unknown): Promise<void>
  restart(): Promise<void>
  record(): Promise<Recorder>
  replay(recording: unknown): Promise<Replay>
}
