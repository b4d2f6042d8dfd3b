import type { Page } from '@playwright/test'
import { findGame, openPage, type OpenGameOptions } from '../../drivers/playwright/open-game.js'
import type { PageGame } from '../../drivers/playwright/page-game.js'
import { discardPixels } from './discard-pixels.js'
import { test as base } from './shared-page.js'

export { expect, findGame } from '../../entries/playwright.js'

/** A spec that looks at no canvas says `test.use({ pixels: false })`, which spares a software renderer most of its work. */
export const test = base.extend<{ pixels: boolean }>({
  pixels: [true, { option: true }],
  page: async ({ page, pixels }, run) => {
    if (!pixels) await page.addInitScript(discardPixels)
    await run(page)
  },
})

export interface Mounted {
  render(props?: object): void
  unmount(): void
}

declare global {
  interface Window {
    fixture: Promise<Mounted>
  }
}

interface FixtureOptions extends OpenGameOptions {
  /** The component's props, as JSON data. */
  props?: object
}

/** Opens the component `name` of e2e/fixtures/`file`.tsx, which need not hold a game. */
export async function mountFixture(
  page: Page,
  file: string,
  name: string,
  options: FixtureOptions = {},
): Promise<void> {
  const query = new URLSearchParams({ fixture: file, export: name, props: JSON.stringify(options.props ?? {}) })
  await openPage(page, `/?${query}`, options)
  await page.evaluate(() => window.fixture.then(() => undefined))
}

/** Opens a fixture and resolves with its first game, loaded and at tick 0. */
export async function openFixture(page: Page, file: string, name: string, options?: FixtureOptions): Promise<PageGame> {
  await mountFixture(page, file, name, options)
  return findGame(page, options)
}

/** Renders the fixture with new props, or with its last ones. After `unmount` it mounts afresh. */
export async function rerender(page: Page, props?: object): Promise<void> {
  await page.evaluate(async (next) => {
    const fixture = await window.fixture
    fixture.render(next)
    // A Canvas hands its children to its own React root, which commits a little later.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
  }, props)
}

export async function unmount(page: Page): Promise<void> {
  await page.evaluate(async () => (await window.fixture).unmount())
}
