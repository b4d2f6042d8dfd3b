import { expect, test } from '@playwright/test'
import { bin, copyScene, install, pack, run, serving, TARBALL } from './app.js'
import { expectToPlay, expectToRefresh } from './play.js'

const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:"

/** For a second run, when neither the package nor the peers have changed. */
const reuse = Boolean(process.env.FOOTLIGHT_REUSE_INSTALL)

test.beforeAll(async () => {
  test.setTimeout(600_000)
  if (!reuse) await pack()
})
test.beforeEach(copyScene)

for (const age of ['oldest', 'newest'] as const) {
  test.describe(`${age} peers`, () => {
    test.beforeAll(async () => {
      test.setTimeout(600_000)
      if (!reuse) await install(age)
    })

    test('Vite builds', async () => {
      expect(await run([bin('vite'), 'build'])).toContain('built in')
    })

    test('Vite in production', async ({ page }) => {
      await serving('vite', 'preview', async (url) => void (await expectToPlay(page, url)))
    })

    test('Vite under a strict policy', async ({ page }) => {
      await serving('vite', 'preview', async (url) => {
        await page.route(url, async (route) => {
          const response = await route.fetch()
          await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': STRICT } })
        })
        await expectToPlay(page, url)
      })
    })

    test('Vite in development, with Fast Refresh', async ({ page }) => {
      await serving('vite', 'dev', async (url) => {
        const complaints = await expectToPlay(page, url)
        await expectToRefresh(page)
        expect(complaints).toEqual([])
      })
    })

    if (age === 'oldest') return

    test('Next.js builds, and renders the page on the server', async () => {
      expect(await run([bin('next'), 'build'])).toContain('prerendered')
    })

    test('Next.js in production', async ({ page }) => {
      await serving('next', 'start', async (url) => void (await expectToPlay(page, url)))
    })

    test('Next.js under a strict policy', async ({ page }) => {
      await serving('next', 'start', async (url) => {
        const answer = page.waitForResponse(`${url}/strict`)
        await expectToPlay(page, `${url}/strict`)
        expect((await answer).headers()['content-security-policy']).toContain("default-src 'self'")
      })
    })

    test('Next.js in development, with Fast Refresh', async ({ page }) => {
      await serving('next', 'dev', async (url) => {
        const complaints = await expectToPlay(page, url)
        await expectToRefresh(page)
        expect(complaints).toEqual([])
      })
    })

    test('every entry has types, for Node and for bundlers', async () => {
      await run([bin('attw'), TARBALL, '--profile', 'esm-only'])
    })
  })
}
