import type { BakedFile, BakeProgress } from '../../src/editing/files.js'

/** Below this are the server's own addresses. Every other is a file of the game's. */
export const OWN = '/__footlight/'

/** What the page is told when it loads. */
export interface PageSettings {
  readonly src: string
  readonly project: string
  /** The game's module, as it was named. */
  readonly module?: string
}

/** A line of the answer to a bake. */
export type BakeNews = { progress: BakeProgress } | { files: BakedFile[] } | { error: string }
