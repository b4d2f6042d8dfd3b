import type { ComponentDescriptions } from './descriptions.js'

export type BakeKind = 'lightmap' | 'navmesh'

/** One `<Lightmap>` or `<NavMesh>` of a level. */
export interface BakePart {
  readonly kind: BakeKind
  readonly name?: string
  /** The URL that its `src` names. */
  readonly src?: string
}

export interface BakeJob {
  /** The folder that URLs are read from, or what reads them. */
  readonly root:
    | string
    | ((url: string, onProgress: (loaded: number, total: number) => void, signal: AbortSignal) => Promise<ArrayBuffer>)
  readonly url: string
  readonly components?: ComponentDescriptions
  /** Bakes the level as a whole, for one that has no `<Lightmap>` or `<NavMesh>`. */
  readonly whole: boolean
  /** Leaves the parts of the other kind alone. */
  readonly only?: BakeKind
  /** Gets all the parts before any lightmap is traced, and may throw to stop that. */
  onParts(parts: readonly BakePart[]): Promise<void>
  onProgress(part: BakePart, share: number): void
  readonly warn: (message: string) => void
}

/** Mounts a level and gives the file of each part, or throws with all that went wrong. It needs React, so it is above `src`. */
export type Baker = (job: BakeJob) => Promise<Map<BakePart, Uint8Array>>
