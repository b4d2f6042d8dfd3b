import type { Page } from '@playwright/test'
import { expect, findGame, mountFixture, openFixture, test, unmount } from './harness/index.js'
import { takeNotes } from './harness/notes.js'

test.use({ pixels: false })

const isLocked = (page: Page) => page.evaluate(() => document.pointerLockElement !== null)

for (const own of [false, true]) {
  test(`the HUD and its pause menu work with real input under <${own ? 'Engine' : 'Game'}>`, async ({ page }) => {
    const game = await openFixture(page, 'hud', 'Play', { props: { own } })
    const button = (name: string) => page.getByRole('button', { name })

    await test.step('it has the contexts, and each tick sees the last one in the DOM', async () => {
      await game.evaluate((engine) => engine.step(5))
      expect(await game.hud.text).toBe('hall 5 Health 40 Wall Map')
      expect((await game.hud.get('meter', 'Health')).value).toBe(40)
      await expect(game.hud.press('Mop')).rejects.toThrow('Did you mean "Map"?')
      const label = (await page.getByText('Wall').boundingBox())!
      expect(label.x + label.width / 2).toBeCloseTo(page.viewportSize()!.width / 2, 0)
      expect(await takeNotes(page)).toEqual([])
    })

    await test.step('a click on a button waits for the tick, misses the scene and leaves Space to the game', async () => {
      await button('Map').click()
      expect(await takeNotes(page)).toEqual([])
      await page.keyboard.press('Space')
      await game.step()
      await game.hud.press('Map')
      expect(await takeNotes(page)).toEqual(['map', 'jump', 'map'])
    })

    await test.step("a field that holds the scene's state keeps its caret", async () => {
      await page.getByLabel('Name').pressSequentially('ad')
      await page.keyboard.press('ArrowLeft')
      await page.keyboard.type('bc')
      expect((await game.hud.get('textbox', 'Name')).value).toBe('abcd')
    })

    await test.step('a click on a meter goes through to the canvas', async () => {
      const { x, y } = (await page.getByRole('meter').boundingBox())!
      await page.mouse.click(x + 5, y + 5)
      await expect.poll(() => isLocked(page)).toBe(true)
      expect(await takeNotes(page)).toEqual(['wall'])
    })

    await test.step('the menu frees the pointer and traps the focus', async () => {
      await page.keyboard.press('p')
      await game.step()
      await expect.poll(() => isLocked(page)).toBe(false)
      await expect(button('Resume')).toBeFocused()
      for (const key of ['Shift+Tab', 'Tab', 'ArrowDown', 'Enter']) await page.keyboard.press(key)
      await expect(button('Save')).toHaveCSS('outline-style', 'solid')
      await game.step()
      expect(await takeNotes(page)).toEqual(['save'])
    })

    await test.step('Esc and P close it, and give back the focus and the pointer', async () => {
      await page.keyboard.press('Escape')
      await game.step()
      await expect(game.canvas).toBeFocused()
      await expect.poll(() => isLocked(page)).toBe(true)
      for (const paused of [true, false]) {
        await page.keyboard.press('p')
        await game.step()
        expect(await game.evaluate((engine) => engine.paused)).toBe(paused)
        await expect.poll(() => isLocked(page)).toBe(!paused)
      }
    })

    await unmount(page)
    await expect.poll(() => page.evaluate(() => document.adoptedStyleSheets.length)).toBe(0)
  })
}

test('an options menu works with real input', async ({ page }) => {
  const game = await openFixture(page, 'hud', 'Options')
  const button = (name: string) => page.getByRole('button', { name })

  await test.step('it keeps the focus when a component inside it disables or removes the control that has it', async () => {
    await button('Save').click()
    await expect(page.getByRole('dialog')).toBeFocused()
    await game.step()
    await expect(button('Save')).toBeFocused()
    await button('Delete').click()
    await expect(button('First')).toBeFocused()
    await page.keyboard.press('Escape')
    await game.step()
    expect(await takeNotes(page)).toEqual(['close'])
  })

  await test.step('a capture hears the mouse through it, and leaves a left click on a control alone', async () => {
    await button('Rebind').click()
    await button('Rebind').click()
    await page.mouse.click(5, 5)
    await button('Rebind').click()
    await page.evaluate(() =>
      addEventListener('contextmenu', (event) => (document.title = `${event.defaultPrevented}`)),
    )
    await button('Rebind').click({ button: 'right' })
    expect(await takeNotes(page)).toEqual(['capture', 'capture', 'MouseLeft', 'capture', 'MouseRight'])
    await expect(page).toHaveTitle('true')
  })

  await test.step('a captured Enter that is held does not press the button again', async () => {
    await page.keyboard.press('Enter')
    for (let i = 0; i < 2; i++) await page.keyboard.down('Enter')
    await page.keyboard.up('Enter')
    expect(await takeNotes(page)).toEqual(['capture', 'Enter'])
  })
})

test('the loading screen shows progress, styled under a strict CSP', async ({ page }) => {
  let open = () => {}
  const gate = new Promise<void>((resolve) => (open = resolve))
  await page.route('**/lantern.glb?slow', (route) => gate.then(() => route.fallback()))
  await page.addInitScript(() =>
    document.addEventListener('DOMContentLoaded', () =>
      document.head.append(
        Object.assign(document.createElement('meta'), {
          httpEquiv: 'Content-Security-Policy',
          content: "style-src 'none'",
        }),
      ),
    ),
  )
  await mountFixture(page, 'hud', 'Loading')
  const bar = page.getByRole('progressbar', { name: 'Loading' })
  await expect(bar).toHaveAttribute('aria-valuenow', '50')
  await expect(bar).toHaveCSS('display', 'grid')
  open()
  await findGame(page)
  await expect(bar).toBeHidden()
})
