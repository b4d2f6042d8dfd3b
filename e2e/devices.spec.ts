import type { Locator, Page } from '@playwright/test'
import type { Player } from '../entries/index.js'
import { expect, findGame, openFixture, rerender, test } from './harness/index.js'
import { takeNotes } from './harness/notes.js'

test.use({ pixels: false })

const [A, B, START, DOWN, RIGHT] = [0, 1, 9, 13, 15]

/** Plugs in a gamepad with these buttons down. */
const setPad = (page: Page, down: number[], axes = [0, 0, 0, 0]) =>
  page.evaluate(
    (state) => {
      const buttons = Array.from({ length: 17 }, (_, i) => ({ value: Number(state.down.includes(i)) }))
      const pad = { connected: true, mapping: 'standard', axes: state.axes, buttons }
      navigator.getGamepads = () => [null, pad as unknown as Gamepad]
    },
    { down, axes },
  )

async function centre(locator: Locator) {
  const { x, y, width, height } = (await locator.boundingBox())!
  return { x: x + width / 2, y: y + height / 2 }
}

test('a gamepad walks, looks and works the pause menu', async ({ page }) => {
  const game = await openFixture(page, 'hud', 'Play')
  const tap = async (...buttons: number[]) => {
    for (const down of buttons.flatMap((button) => [[button], []])) {
      await setPad(page, down)
      await game.step(2)
    }
  }
  await setPad(page, [A], [0, -1, 0, 0])
  await game.step(15)
  expect((await game.actor('player')).position.z).toBeCloseTo(-1)
  await setPad(page, [], [0, 0, -1, 0])
  await game.step(10)
  expect(await game.evaluate((engine) => (engine.actor('player') as Player).yaw)).toBeCloseTo(0.5)
  await tap(START, DOWN, A, DOWN, RIGHT, DOWN, A)
  expect(await takeNotes(page)).toEqual(['jump', 'save', '6'])
  for (const close of [B, START]) {
    await expect(page.getByRole('dialog')).toBeHidden()
    await tap(START)
    await expect(page.getByRole('dialog')).toBeVisible()
    await tap(close)
  }
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(page.getByLabel('Walk')).toBeHidden()
})

test('of two games, only the focused one hears the gamepad', async ({ page }) => {
  const games = [await openFixture(page, 'input', 'Page', { props: { games: 2 } }), await findGame(page, { index: 1 })]
  await games[1].canvas.focus()
  await setPad(page, [], [0, -1, 0, 0])
  for (const [index, game] of games.entries()) {
    await game.step(15)
    expect((await game.actor('player')).position.z).toBeCloseTo(-index)
  }
})

test.describe('on a phone', () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 640, height: 360 } })

  test('three fingers walk, look and jump at once, and a mouse puts the controls away', async ({ page }) => {
    const game = await openFixture(page, 'hud', 'Play')
    await game.step()
    const cdp = await page.context().newCDPSession(page)
    const touch = async (
      type: 'touchStart' | 'touchMove' | 'touchEnd' | 'touchCancel',
      ...points: { x: number; y: number }[]
    ) => {
      await cdp.send('Input.dispatchTouchEvent', { type, touchPoints: points.map((point, id) => ({ ...point, id })) })
      await page.evaluate(() => new Promise(requestAnimationFrame))
    }
    const stick = await centre(page.getByLabel('Walk'))
    const pushed = { x: stick.x, y: stick.y - 90 }
    const jump = await centre(page.getByRole('button', { name: 'Jump' }))
    await touch('touchStart', stick)
    await touch('touchMove', pushed)
    await game.step(15)
    expect((await game.actor('player')).position.z).toBeCloseTo(-1)
    await touch('touchStart', pushed, { x: 300, y: 220 })
    await touch('touchMove', pushed, { x: 360, y: 220 })
    await touch('touchStart', pushed, { x: 360, y: 220 }, jump)
    await game.step()
    const player = () =>
      game.evaluate((engine) => {
        const { yaw, velocity } = engine.actor('player') as Player
        return [yaw, velocity.length()]
      })
    expect(await player()).toEqual([expect.closeTo(-0.3), expect.closeTo(4)])
    expect(await takeNotes(page)).toEqual(['jump'])
    await touch('touchCancel')
    await game.step(2)
    expect((await player())[1]).toBe(0)

    await page.touchscreen.tap(300, 220)
    await game.step()
    expect(await takeNotes(page)).toEqual(['wall'])
    expect(await page.evaluate(() => document.pointerLockElement)).toBeNull()
    await page.getByRole('button', { name: 'Pause' }).tap()
    await game.step()
    await page.getByRole('button', { name: 'Resume' }).tap()
    await game.step()
    expect(await game.evaluate((engine) => engine.paused)).toBe(false)

    const controls = page.locator('[data-footlight-overlay=touch]')
    await rerender(page, { touch: { enabled: false } })
    await game.step()
    await expect(controls).toHaveCount(0)
    await rerender(page, { touch: { buttons: { primary: 'Throw' } } })
    await game.step()
    await expect(controls.getByRole('button')).toHaveText(['Throw'])
    await page.mouse.click(300, 220)
    await expect(controls).toHaveCount(0)
  })

  test('the controls follow a cutscene in and out, and change under a finger without dropping it', async ({ page }) => {
    const game = await openFixture(page, 'hud', 'Play')
    const show = async (props) => {
      await rerender(page, props)
      await game.step(2)
      return (await page.locator('.fl-touch-button').allTextContents()).toSorted()
    }
    const usual = await show({})
    expect(await show({ cutscene: {} })).toEqual([...usual, 'Skip'].toSorted())
    expect(await show({})).toEqual(usual)

    const throws = (left) => ({ buttons: { primary: `Throw ${left}` } })
    const cutscene = { touch: { stick: false, buttons: ['skip'] } }
    await show({ touch: throws(5) })
    expect(await show({ touch: throws(5), cutscene })).toEqual(['Skip'])
    expect(await show({ touch: throws(5) })).toEqual(['Throw 5'])
    await show({ touch: throws(5), cutscene })
    expect(await show({ touch: throws(4), cutscene })).toEqual(['Skip'])
    await expect(page.getByLabel('Walk')).toHaveCount(0)
    expect(await show({ touch: throws(4) })).toEqual(['Throw 4'])

    await show({ touch: throws(3) })
    const { x, y } = await centre(page.getByLabel('Walk'))
    const cdp = await page.context().newCDPSession(page)
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y: y - 60 }] })
    const speed = () => game.evaluate((engine) => (engine.actor('player') as Player).velocity.length())
    expect(await show({ touch: throws(2) })).toEqual(['Throw 2'])
    expect(await speed()).toBeCloseTo(4)
    await show({ touch: { stick: false } })
    expect(await speed()).toBe(0)
  })

  test('a thumb keeps the stick through a restart, though another finger comes down meanwhile', async ({ page }) => {
    const game = await openFixture(page, 'hud', 'LatePlay')
    await game.step()
    const { x, y } = await centre(page.getByLabel('Walk'))
    const thumb = { x, y: y - 60, id: 0 }
    const cdp = await page.context().newCDPSession(page)
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [thumb] })
    await game.evaluate((engine) => {
      const arrival = new Promise((arrive) => document.addEventListener('pointerdown', () => setTimeout(arrive)))
      Object.assign(window, { arrival })
      void engine.restart()
    })
    await expect(page.getByText('Loading')).toBeVisible()
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [thumb, { x: 400, y: 100, id: 1 }] })
    await game.loaded()
    const speed = async () => {
      await game.step(2)
      return game.evaluate((engine) => (engine.actor('player') as Player).velocity.length())
    }
    expect(await speed()).toBeCloseTo(4)
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
    expect(await speed()).toBe(0)
  })
})
