import type { Spot } from './lens.js'

/** Where the main button went down, and with which keys. `command` is Ctrl, or ⌘ on a Mac. */
export interface Press extends Spot {
  readonly shift?: boolean
  readonly command?: boolean
}

/** What a tool does while the button is held. */
export interface Drag {
  move(spot: Spot): void
  end(): void
  cancel(): void
}
