import { readFileSync } from 'node:fs'
import type { BrowserContext, Page } from '@playwright/test'
import { test as base } from '../../entries/playwright.js'

/** A spec that has one of these needs another kind of context, or leaves something behind, such as a key that is down. */
const NEEDS_OWN_CONTEXT =
  /\.(keyboard|mouse|touchscreen|clock)\b|\.(click|tap|hover)\(|\.context\(\)|\bcontext\b[\w, ]*}\) =>|\.(expose|emulate)|hasTouch|isMobile|deviceScaleFactor|colorScheme|reducedMotion/
const PAGE_EVENTS = ['console', 'pageerror', 'request', 'requestfinished', 'response', 'worker'] as const
const STORES = 'cookies,local_storage,indexeddb,file_systems,cache_storage,service_workers'

/** Returns a function that takes away the document, and whatever a test has added to the page or stored from it. */
function prepareReset(page: Page): () => Promise<void> {
  const scripts: { dispose(): Promise<void> }[] = []
  const addInitScript = page.addInitScript.bind(page)
  page.addInitScript = async (...args) => {
    const script = await addInitScript(...args)
    scripts.push(script)
    return script
  }
  return async () => {
    const origin = await page.evaluate(() => (location.host ? (sessionStorage.clear(), location.origin) : undefined))
    for (const script of scripts.splice(0)) await script.dispose()
    for (const event of PAGE_EVENTS) page.removeAllListeners(event)
    Reflect.deleteProperty(page, 'addInitScript')
    await page.goto('about:blank')
    await page.unrouteAll({ behavior: 'ignoreErrors' })
    if (!origin) return
    const session = await page.context().newCDPSession(page)
    await session.send('Storage.clearDataForOrigin', { origin, storageTypes: STORES })
    await session.detach()
  }
}

let shared: BrowserContext | undefined

/**
 * The kit's `test`. Where it can, it opens a test's documents in the tab of the test before, whose process has the
 * scripts compiled. Playwright's `reuseContext` would empty the caches, which are the gain.
 */
export const test = base.extend({
  context: async ({ browser, viewport }, run, { file }) => {
    if (NEEDS_OWN_CONTEXT.test(readFileSync(file, 'utf8'))) {
      const context = await browser.newContext()
      await run(context)
      return context.close()
    }
    shared ??= await browser.newContext()
    const page = shared.pages()[0] ?? (await shared.newPage())
    if (viewport) await page.setViewportSize(viewport)
    const reset = prepareReset(page)
    await run(shared)
    // The guards have ended by now, so a load that this cuts short is no error.
    if (!page.isClosed()) await reset()
  },
  page: async ({ context }, run) => run(context.pages()[0] ?? (await context.newPage())),
})
