import type { Page } from '@playwright/test'
import type { Input, Player } from '../entries/index.js'
import type { PageGame } from '../entries/playwright.js'
import { expect, findGame, openFixture, test } from './harness/index.js'
import { takeNotes } from './harness/notes.js'

test.use({ pixels: false })

declare global {
  interface Window {
    input: Input
    locking: Promise<unknown>
  }
}

const RADIANS_PER_PIXEL = 0.002

const isLocked = (page: Page) => page.evaluate(() => document.pointerLockElement !== null)
const angles = (game: PageGame) =>
  game.evaluate((engine) => {
    const { yaw, pitch } = engine.actor('player') as Player
    return { yaw, pitch }
  })

async function lock(page: Page, x = 100, y = 50) {
  await page.evaluate(() => {
    window.locking = new Promise((resolve) => document.addEventListener('pointerlockchange', resolve, { once: true }))
  })
  await page.mouse.click(x, y)
  await page.evaluate(async () => void (await window.locking))
  expect(await isLocked(page)).toBe(true)
}

/** As the browser does on Esc, a key that it then keeps from the page. */
async function escape(page: Page) {
  await page.evaluate(async () => {
    document.exitPointerLock()
    await new Promise((resolve) => document.addEventListener('pointerlockchange', resolve, { once: true }))
  })
}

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

test('the mouse looks round without snapping or jitter', async ({ page }) => {
  const game = await openFixture(page, 'input', 'Page')
  /** Pixels that the view turns right for a run of mouse events from rest. */
  const turn = async (...deltas: number[]) => {
    const before = await angles(game)
    await page.evaluate(async (all) => {
      await new Promise((resolve) => setTimeout(resolve, 260))
      for (const movementX of all) document.dispatchEvent(new MouseEvent('mousemove', { movementX }))
    }, deltas)
    await game.step()
    return (before.yaw - (await angles(game)).yaw) / RADIANS_PER_PIXEL
  }

  await test.step('the click that locks is not a shot, and the next one is', async () => {
    expect(await turn(50)).toBe(0)
    await lock(page)
    await page.mouse.down()
    await page.mouse.up()
    await game.step()
    expect(await takeNotes(page)).toEqual(['primary'])
  })

  await test.step('one huge delta is dropped, and a flick counts in full', async () => {
    expect(await turn(5, 1500, 5)).toBeCloseTo(10)
    expect(await turn(300, -900, 300)).toBeCloseTo(600)
    expect(await turn(100, 350, 900, 500, 50)).toBeCloseTo(1900)
    expect(await turn(600, 700, 500)).toBeCloseTo(1800)
  })

  await test.step('the view holds still at the pitch limit, and leaves it at once', async () => {
    const views = await game.evaluate((engine) =>
      [...Array<number>(20).fill(-200), 10].map((movementY) => {
        document.dispatchEvent(new MouseEvent('mousemove', { movementY }))
        engine.advance(1 / 144)
        return engine.camera.matrixWorld.toArray()
      }),
    )
    const pitchOf = (view: number[]) => Math.asin(-view[9])
    for (const view of views.slice(5, 20)) expect(view).toEqual(views[5])
    expect(pitchOf(views[5])).toBeCloseTo(Math.PI / 2, 1)
    expect(pitchOf(views[5]) - pitchOf(views[20])).toBeCloseTo(10 * RADIANS_PER_PIXEL, 5)
  })

  await test.step('Esc pauses once; a click that is refused is handled, and the next one locks', async () => {
    await escape(page)
    // A headless browser has no cooling-off time after Esc.
    await game.canvas.evaluate((canvas) => {
      canvas.requestPointerLock = () => {
        Reflect.deleteProperty(canvas, 'requestPointerLock')
        document.dispatchEvent(new Event('pointerlockerror'))
        return Promise.reject(new DOMException('The user has exited the lock.', 'SecurityError'))
      }
    })
    await page.mouse.click(100, 50)
    await game.step()
    expect(await isLocked(page)).toBe(false)
    await lock(page)
    await game.step()
    expect(await takeNotes(page)).toEqual(['pause'])
  })

  await test.step('unlock() is not a pause', async () => {
    await page.evaluate(() => window.input.unlock())
    await expect.poll(() => isLocked(page)).toBe(false)
    await game.step()
    expect(await takeNotes(page)).toEqual([])
  })
})

test('in a sandbox that refuses the lock, a drag looks round and a click is a shot', async ({ page, guards }) => {
  guards.allow('Blocked pointer lock')
  await page.route('**/*', async (route) => {
    if (route.request().resourceType() !== 'document') return route.fallback()
    const response = await route.fetch()
    const headers = { ...response.headers(), 'content-security-policy': 'sandbox allow-scripts allow-same-origin' }
    return route.fulfill({ response, headers })
  })
  const game = await openFixture(page, 'input', 'Page')
  await page.evaluate(() => {
    window.locking = new Promise((resolve) => document.addEventListener('pointerlockerror', resolve, { once: true }))
  })
  const drag = async (pixels: number) => {
    await page.mouse.move(100, 50)
    await page.mouse.down()
    await page.mouse.move(100 + pixels, 50)
    await page.mouse.up()
    await game.step()
    return takeNotes(page)
  }

  expect(await drag(0)).toEqual([])
  await page.evaluate(async () => void (await window.locking))
  expect(await drag(40)).toEqual([])
  expect((await angles(game)).yaw).toBeCloseTo(-40 * RADIANS_PER_PIXEL)
  expect(await drag(0)).toEqual(['primary'])
  expect(await drag(3)).toEqual(['primary'])
  expect(await isLocked(page)).toBe(false)
})

test('pointer events aim at the centre of the view while the pointer is locked', async ({ page }) => {
  const game = await openFixture(page, 'input', 'Page', { props: { targets: true } })
  const click = async () => {
    await page.mouse.down()
    await page.mouse.up()
  }
  await game.step()
  await lock(page, 10, 10)
  await game.aimAt([0, 1.7, -3])
  await click()
  expect(await takeNotes(page)).toContain('click ahead')

  await game.hold('right', { ticks: 60 })
  await click()
  expect((await takeNotes(page)).filter((what) => what.endsWith('aside'))).toEqual(['over aside', 'click aside'])

  await escape(page)
  await page.mouse.move(35, 50)
  await expect.poll(() => takeNotes(page)).toEqual(['over ahead'])
})

test('a click that comes before the browser announces the lock aims at the centre too', async ({ page }) => {
  const game = await openFixture(page, 'input', 'Page', { props: { targets: true } })
  await page.evaluate(() => window.addEventListener('pointerlockchange', (event) => event.stopPropagation(), true))
  await game.step()
  await page.mouse.click(10, 10)
  await expect.poll(() => isLocked(page)).toBe(true)
  await game.aimAt([0, 1.7, -3])
  await page.mouse.down()
  await page.mouse.up()
  expect(await takeNotes(page)).toContain('click ahead')
})

test('pointer events aim at the centre too when the game locks the pointer by itself', async ({ page }) => {
  const game = await openFixture(page, 'input', 'OwnLock')
  await game.step()
  await game.canvas.evaluate((canvas) =>
    canvas.addEventListener('click', () => void canvas.requestPointerLock(), { once: true }),
  )
  await lock(page, 10, 10)
  expect(await takeNotes(page)).not.toContain('click ahead')
  await game.loaded()
  await page.mouse.down()
  await page.mouse.up()
  expect(await takeNotes(page)).toContain('click ahead')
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
