import type { HeadlessSurface } from './headless-surface.js'
import { findAll, findOne, findPressable, type Name } from './queries.js'
import { readHud, type HudContents, type HudItem } from './read-hud.js'

/** Reads and works a HUD as a player would. What is hidden is left out. */
export interface HudDriver {
  /** All the text that is shown, with single spaces. */
  readonly text: string
  /** The one element of that role and name. It throws, listing near names, when there is none. */
  get(role: string, name?: Name): HudItem
  /** Every element of that role and name. */
  all(role: string, name?: Name): HudItem[]
  /** Clicks the button, link or checkbox of that name, and steps one tick so that the game hears it. */
  press(name: Name): Promise<void>
}

export function createHudDriver(surface: () => HeadlessSurface | undefined, step: () => Promise<void>): HudDriver {
  const read = (): HudContents => {
    surface()?.flush()
    return readHud(surface()?.element)
  }
  return {
    get text() {
      return read().text
    },
    get: (role, name) => findOne(read().items, role, name),
    all: (role, name) => findAll(read().items, role, name),
    async press(name) {
      const { items, elements } = read()
      const element = elements[findPressable(items, name)]
      surface()!.click(element)
      await step()
    },
  }
}
