import type { Page } from '@playwright/test'
import type { PageGame } from '../entries/playwright.js'
import { expect, findGame, openFixture, test } from './harness/index.js'
import { takeNotes } from './harness/notes.js'
import { angles, escape, isLocked, lock } from './harness/pointer.js'

test.use({ pixels: false })

/** Metres walked forward in a quarter of a second with a key down. */
async function walk(page: Page, game: PageGame, key: string) {
  const before = (await game.actor('player')).position.z
  await page.keyboard.down(key)
  await game.step(15)
  await page.keyboard.up(key)
  await game.step()
  return before - (await game.actor('player')).position.z
}

test('the keyboard plays the game and leaves the rest of the page alone', async ({ page }) => {
  const game = await openFixture(page, 'input', 'Page')

  await test.step('the only game hears keys before any click', async () => {
    expect(await walk(page, game, 'w')).toBeCloseTo(1)
    expect(await walk(page, game, 'ArrowDown')).toBeCloseTo(-1)
  })

  await test.step('on AZERTY the same physical keys move the player', async () => {
    const cdp = await page.context().newCDPSession(page)
    for (const [code, key, z] of [
      ['KeyZ', 'w', 0],
      ['KeyW', 'z', -1],
    ] as const) {
      await cdp.send('Input.dispatchKeyEvent', { type: 'keyDown', code, key })
      await game.step(15)
      await cdp.send('Input.dispatchKeyEvent', { type: 'keyUp', code, key })
      expect((await game.actor('player')).position.z).toBeCloseTo(z)
    }
  })

  await test.step('a tap between two ticks is seen once, and so is a key that repeats', async () => {
    const tick = await game.tick()
    await page.keyboard.press('g')
    expect(await takeNotes(page)).toEqual([])
    await game.step(3)
    expect(await takeNotes(page)).toEqual([`wave ${tick}`, 'waved'])
    for (let i = 0; i < 3; i++) await page.keyboard.down('Space')
    await page.keyboard.up('Space')
    await game.step(3)
    expect(await takeNotes(page)).toEqual(['jump'])
  })

  await test.step('a button beside the canvas keeps the pointer and its keys', async () => {
    await page.getByRole('button').click()
    await page.keyboard.press('Space')
    expect(await walk(page, game, 'w')).toBe(0)
    expect(await takeNotes(page)).toEqual(['button', 'button'])
    expect(await isLocked(page)).toBe(false)
  })

  await test.step('typing in a field moves nobody, even while the pointer is locked', async () => {
    await page.getByRole('textbox').click()
    expect(await walk(page, game, 'w')).toBe(0)
    await lock(page)
    await page.keyboard.down('w')
    await game.step()
    await page.getByRole('textbox').focus()
    expect(await walk(page, game, 's')).toBe(0)
    await page.keyboard.up('w')
    await expect(page.getByRole('textbox')).toHaveValue('ws')
    await game.canvas.focus()
  })

  await test.step('a captured key triggers nothing, and can be bound', async () => {
    await page.evaluate(() => {
      const { input } = window
      void input.capture().then((code) => input.bind('forward', [code]))
    })
    await page.keyboard.press('Space')
    await game.step()
    expect(await takeNotes(page)).toEqual([])
    expect(await walk(page, game, 'w')).toBe(0)
    expect(await walk(page, game, 'Space')).toBeCloseTo(1)
    await page.evaluate(() => window.input.bind('forward'))
    expect(await walk(page, game, 'w')).toBeCloseTo(1)
    await takeNotes(page)
  })

  await test.step('a paused game hears pause, and does not save up a jump', async () => {
    await game.evaluate((engine) => engine.pause())
    await page.keyboard.press('Space')
    await page.keyboard.press('p')
    await game.step()
    await game.evaluate((engine) => engine.resume())
    await game.step()
    expect(await takeNotes(page)).toEqual(['pause'])
  })
})

test('of two games on a page, the focused one gets the input', async ({ page }) => {
  const first = await openFixture(page, 'input', 'Page', { props: { games: 2 } })
  const second = await findGame(page, { index: 1 })
  const walked = async () => [await walk(page, first, 'w'), await walk(page, second, 'w')].map(Math.round)
  expect(await walked()).toEqual([0, 0])
  await first.canvas.focus()
  expect(await walked()).toEqual([1, 0])
  await lock(page, 100, 150)
  expect(await walked()).toEqual([0, 1])

  await page.mouse.move(140, 150, { steps: 4 })
  await Promise.all([first.step(), second.step()])
  expect((await angles(first)).yaw).toBe(0)
  expect((await angles(second)).yaw).toBeLessThan(0)
})

test('a game that was clicked has no focus ring as it is played, and one reached by Tab has', async ({ page }) => {
  const game = await openFixture(page, 'input', 'Page')
  await lock(page)
  await page.keyboard.press('w')
  await expect(game.canvas).toHaveCSS('outline-style', 'none')
  await escape(page)
  await page.keyboard.press('Tab')
  await page.keyboard.press('Shift+Tab')
  await expect(game.canvas).toBeFocused()
  await expect(game.canvas).toHaveCSS('outline-style', 'auto')
})
