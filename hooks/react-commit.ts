import { _roots, flushSync, reconciler, type RootStore } from '@react-three/fiber'

/** React's sync, continuous and default lanes: every update but transitions and Suspense retries. */
const URGENT_LANES = 0b101010
/** How long a chain of effects that set state is followed, before it is left to React's own schedule. */
const LONGEST_CHAIN = 20

/** Whether a fiber root has updates that a tick must not leave waiting. */
export const hasUrgentWork = (root: unknown): boolean =>
  (((root as { pendingLanes: number } | undefined)?.pendingLanes ?? 0) & URGENT_LANES) !== 0

/** Another React root that is part of the game, such as the HUD's. */
export interface GuestRoot {
  /** Commits its waiting updates, and says whether there were any. */
  flush(): boolean
}

export class GuestRoots {
  readonly roots: GuestRoot[] = []

  flush(): boolean {
    let worked = false
    for (let i = 0; i < this.roots.length; i++) worked = this.roots[i].flush() || worked
    return worked
  }
}

/**
 * Makes the function that runs a tick and commits all the React work that follows from it.
 * `flushSync` covers state set in the tick, but state that the resulting effects set would wait for a later task, and
 * so land on a tick that depends on the frame rate. A sync render takes such waiting work with it: `poke` causes one.
 */
export function createCommit(
  store: RootStore,
  poke: () => void,
  outer: (work: () => void) => void,
  flushGuests: () => boolean,
): (work: () => void) => void {
  const fiber = rootOf(store)
  let current = poke
  const run = (): void => outer(current)
  return (work) => {
    current = work
    flushSync(run)
    for (let i = 0; i < LONGEST_CHAIN; i++) {
      reconciler.flushPassiveEffects()
      if (hasUrgentWork(fiber)) flushSync(poke)
      else if (!flushGuests()) break
    }
  }
}

export function rootOf(store: RootStore): unknown {
  return [..._roots.values()].find((root) => root.store === store)?.fiber
}
