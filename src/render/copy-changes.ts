import type { Cell } from './cell.js'

/** Tells whoever keeps pictures of the scene, such as shadows, where batched copies come, go and move. */
export class CopyChanges {
  /** Gets a shadow-casting copy before it moves or goes, and after it moves or comes. */
  listener: ((cell: Cell, slot: number) => void) | null = null
}
