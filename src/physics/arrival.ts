import type { Engine } from '../kernel/engine.js'

/** React does not say when it gives up a tree that never committed, so the wait has an end. In milliseconds. */
const PATIENCE = 10_000

/**
 * Keeps the game's start, or a test's next step, waiting from the first render of a `<Physics>` until it is mounted.
 * It suspends on Rapier's WASM, and the game's own `<Suspense>` would hide that from the engine.
 */
export class Arrival {
  readonly dispose: () => void

  constructor({ loading }: Engine) {
    const release = loading.hold()
    const timer = setTimeout(release, PATIENCE)
    this.dispose = () => {
      clearTimeout(timer)
      release()
    }
  }
}
