import type { Locator, Page } from '@playwright/test'
import { createDriver } from '../driver.js'
import { catchEngines, type Settings } from './in-page.js'
import { PageGame } from './page-game.js'

/** Milliseconds that a page may take to mount its game. */
const MOUNT_TIMEOUT = 60_000

export interface OpenGameOptions {
  /** Let the game's own loop run. Default false: time moves only when the test steps it. */
  live?: boolean
  /** The display rate to pretend, in hertz. Default 60. */
  frameRate?: number
  /** Milliseconds to wait for a game to mount. Default 60,000. */
  timeout?: number
}

const scripts = new WeakMap<Page, { dispose(): Promise<void> }>()

const gameCanvas = (within: Page | Locator): Locator => within.locator('canvas[data-footlight]')

/** Opens `url` with every game on it under the test's control. */
export async function openPage(
  page: Page,
  url: string,
  { live = false, frameRate = 60 }: OpenGameOptions = {},
): Promise<void> {
  const settings: Settings = { live, frameRate }
  // Init scripts pile up, so an earlier call's settings would apply to this page too.
  await scripts.get(page)?.dispose()
  const source = `(${String(catchEngines)})(${String(createDriver)}, ${JSON.stringify(settings)})`
  scripts.set(page, await page.addInitScript(source))
  await page.goto(url)
}

/** Opens `url` and resolves with its first game once that has loaded, at tick 0. */
export async function openGame(page: Page, url: string, options: OpenGameOptions = {}): Promise<PageGame> {
  await openPage(page, url, options)
  return findGame(page, options)
}

/** Another game on a page that `openGame` opened: the one inside a locator, or the one at `index`. */
export async function findGame(
  within: Page | Locator,
  { index = 0, timeout = MOUNT_TIMEOUT }: { index?: number; timeout?: number } = {},
): Promise<PageGame> {
  const game = new PageGame(gameCanvas(within).nth(index))
  await game.canvas.waitFor({ state: 'attached', timeout }).catch((cause: unknown) => {
    throw new Error(
      `No game mounted at index ${index}. Open the page with openGame, and check that it renders a <Game> or an <Engine> in a parent with a height.`,
      { cause },
    )
  })
  await game.loaded()
  return game
}

/** Every game that is on the page now. */
export async function findGames(page: Page): Promise<PageGame[]> {
  return (await gameCanvas(page).all()).map((canvas) => new PageGame(canvas))
}
