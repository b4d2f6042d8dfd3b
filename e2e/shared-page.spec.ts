import type { Page } from '@playwright/test'
import { expect, mountFixture, test } from './harness/index.js'

test.describe.configure({ mode: 'serial' })

const look = (page: Page) =>
  page.evaluate(async () => ({
    script: 'scripted' in window,
    route: (await (await fetch('/sounds/thud.wav')).text()) === 'routed',
    stored: [
      localStorage.length,
      sessionStorage.length,
      document.cookie.length,
      (await indexedDB.databases()).length,
    ].map(Boolean),
    width: innerWidth,
  }))

let first: Page | undefined

test('a test adds to its page', async ({ page }) => {
  first = page
  await page.addInitScript('window.scripted = true')
  await page.route('**/thud.wav', (route) => route.fulfill({ body: 'routed' }))
  await page.setViewportSize({ width: 200, height: 100 })
  await mountFixture(page, 'kit', 'Nothing')
  await page.evaluate(async () => {
    for (const storage of [localStorage, sessionStorage]) storage.setItem('left', 'behind')
    document.cookie = 'left=behind'
    await new Promise((resolve) => indexedDB.open('left').addEventListener('success', resolve))
  })
  expect(await look(page)).toEqual({ script: true, route: true, stored: [true, true, true, true], width: 200 })
})

test('the next has the same tab with none of that, and its guards still watch', async ({ page, guards }) => {
  if (first) expect(page).toBe(first)
  await mountFixture(page, 'kit', 'Nothing')
  expect(await look(page)).toEqual({ script: false, route: false, stored: [false, false, false, false], width: 640 })
  await page.evaluate(() => console.error('logged'))
  await expect.poll(() => guards.problems).toEqual([expect.stringContaining('logged')])
  guards.allow('logged')
})
