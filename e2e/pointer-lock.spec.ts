import { expect, openFixture, test } from './harness/index.js'
import { takeNotes } from './harness/notes.js'
import { angles, escape, isLocked, lock } from './harness/pointer.js'

test.use({ pixels: false })

const RADIANS_PER_PIXEL = 0.002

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
