/** `loading` lasts until the level is whole, and `unloading` until the last of it has gone. */
export type LevelState = 'unloaded' | 'loading' | 'loaded' | 'unloading' | 'failed'

/** One level of a world, for a map or a loading screen. */
export interface LevelStatus {
  readonly name: string
  /** As the world's file gives it, in metres. */
  readonly position: readonly [number, number, number]
  readonly state: LevelState
  /** How much of it has been mounted, from 0 to 1, in tenths. */
  readonly progress: number
  /** Why it failed, or the mistakes and files that were left out of it. */
  readonly error?: Error
}

/** What a `<World>`'s ref and `useWorld` give. */
export interface WorldControls {
  /** In the order of the file. It is empty until that has been read, and a new list after each change. */
  readonly levels: readonly LevelStatus[]
  /** Loads a level and keeps it, at any distance. Resolves with true when it is whole, or false if it fails or is called off. */
  load(name: string): Promise<boolean>
  /** Unloads a level and keeps it out, at any distance. Resolves with true when it has gone, or false if that is called off. */
  unload(name: string): Promise<boolean>
  /** Undoes `load` or `unload`, so that distance decides again. */
  release(name: string): void
  /** Reads a level that has an `error` again. With no name it does so for all, and for the world's own file. */
  retry(name?: string): void
}
