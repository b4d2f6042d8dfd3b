import type { Page } from '@playwright/test'
import type { Input, Player } from '../../entries/index.js'
import { expect, type PageGame } from '../../entries/playwright.js'

declare global {
  interface Window {
    input: Input
    locking: Promise<unknown>
  }
}

export const isLocked = (page: Page) => page.evaluate(() => document.pointerLockElement !== null)
export const angles = (game: PageGame) =>
  game.evaluate((engine) => {
    const { yaw, pitch } = engine.actor('player') as Player
    return { yaw, pitch }
  })

export async function lock(page: Page, x = 100, y = 50) {
  await page.evaluate(() => {
    window.locking = new Promise((resolve) => document.addEventListener('pointerlockchange', resolve, { once: true }))
  })
  await page.mouse.click(x, y)
  await page.evaluate(async () => void (await window.locking))
  expect(await isLocked(page)).toBe(true)
}

/** As the browser does on Esc, a key that it then keeps from the page. */
export async function escape(page: Page) {
  await page.evaluate(async () => {
    document.exitPointerLock()
    await new Promise((resolve) => document.addEventListener('pointerlockchange', resolve, { once: true }))
  })
}
