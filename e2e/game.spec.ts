import type { Page } from '@playwright/test'
import { serveFiles } from './harness/files.js'
import { expect, findGame, mountFixture, openFixture, rerender, test } from './harness/index.js'
import { takeNotes } from './harness/notes.js'

declare global {
  interface Window {
    frame: { time: number; delta: number }
    drawHost(): string
  }
}

const frame = (page: Page) => page.evaluate(() => window.frame)
const frames = (page: Page, count: number) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame)
  }, count)

test('under StrictMode a game loads, starts once, and obeys its time props', async ({ page }) => {
  const release = await serveFiles(page)
  const model = '/files/slow/crate.glb'
  await mountFixture(page, 'game', 'Strict', { live: true, props: { model } })

  await test.step('loading shows until onReady, which comes once and before tick 0', async () => {
    await expect(page.locator('canvas[data-footlight]')).toBeVisible()
    await frames(page, 5)
    await expect(page.getByText('Loading')).toBeVisible()
    expect(await takeNotes(page)).toEqual([])
    release()
    await expect(page.getByText('Loading')).toBeHidden()
  })
  const game = await findGame(page)
  await expect.poll(() => game.tick()).toBeGreaterThan(2)
  expect(await takeNotes(page)).toEqual(['ready at 0', 'tick 0'])

  await test.step('paused stops the ticks and the clock of useFrame, and still draws', async () => {
    await rerender(page, { paused: true })
    await frames(page, 2)
    const [tick, { time }, stats] = [await game.tick(), await frame(page), await game.stats()]
    await frames(page, 5)
    expect([await game.tick(), await frame(page)]).toEqual([tick, { time, delta: 0 }])
    expect((await game.stats()).frames).toBeGreaterThan(stats.frames)
  })

  await test.step('manual runs no loop, and timeScale scales what advance passes', async () => {
    await rerender(page, { manual: true, timeScale: 0.5 })
    const [tick, { time }] = [await game.tick(), await frame(page)]
    await frames(page, 5)
    await game.evaluate((engine) => engine.advance(1))
    expect(await game.tick()).toBe(tick + 30)
    expect((await frame(page)).time).toBeCloseTo(time + 0.5)
    await rerender(page, {})
    await expect.poll(() => game.tick()).toBeGreaterThan(tick + 30)
    expect(await takeNotes(page)).toEqual([])
  })

  await test.step('a new seed starts afresh', async () => {
    await rerender(page, { seed: 2, manual: true })
    await game.loaded()
    expect(await takeNotes(page)).toEqual(['ready at 0'])
  })
})

for (const [component, fixture, props] of [
  ['Game', 'Strict', {}],
  ['Engine', 'Guest', { lit: false }],
] as const) {
  test(`a minute in a hidden tab gives <${component}> no burst of ticks`, async ({ page }) => {
    await page.clock.install()
    const game = await openFixture(page, 'game', fixture, { live: true, props })
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000)
    await page.clock.runFor(50)
    const before = await game.tick()
    // Like a hidden tab, this passes the time without the frames.
    await page.clock.fastForward(60_000)
    expect((await game.tick()) - before).toBeLessThanOrEqual(1)
    await page.clock.runFor(200)
    expect(Math.abs((await game.tick()) - before - 12.5)).toBeLessThan(2)
  })
}

test('state that a tick sets above <Game> is committed before the next tick', async ({ page }) => {
  const game = await openFixture(page, 'game', 'Score')
  await game.evaluate((engine) => engine.advance(4 / 60))
  expect(await takeNotes(page)).toEqual(['0 0', '1 1', '2 2', '3 3'])
})

test('a scene that throws is reported once and can be mended; with no onError it is rethrown', async ({
  page,
  guards,
}) => {
  guards.allow('no such level')
  const message = 'The scene threw while rendering: no such level'
  const game = await openFixture(page, 'game', 'Faults', { props: { broken: true } })
  await frames(page, 5)
  await expect(page.locator('output')).toHaveText(message)
  await expect(page.getByText('Loading')).toBeHidden()

  await rerender(page, {})
  expect((await game.actor('crate')).name).toBe('crate')
  await rerender(page, { broken: true })
  await expect(page.locator('output')).toHaveText(`${message}|${message}`)

  await rerender(page, {})
  await rerender(page, { broken: true, handled: false })
  await expect(page.getByRole('heading')).toHaveText('no such level')
})

test('with no WebGL the player and onError are told, and the page stays', async ({ page, guards }) => {
  guards.allow(/WebGL context/)
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null))
  await mountFixture(page, 'game', 'Faults')
  await expect(page.getByRole('alert')).toContainText('needs WebGL 2')
  await expect(page.locator('output')).toHaveText(/^This game needs WebGL 2[^|]*$/)
  await expect(page.getByText('Loading')).toBeHidden()
})

test('<Engine> comes and goes in a Canvas that lives on', async ({ page }) => {
  const picture = () => page.evaluate(() => window.drawHost())
  await mountFixture(page, 'game', 'Guest', { live: true, props: { engine: false } })
  await page.waitForFunction(() => 'drawHost' in window)
  const bare = await picture()
  const lit: string[] = []
  for (const frameloop of ['always', 'demand']) {
    await rerender(page, { frameloop })
    const game = await findGame(page)
    await expect.poll(() => game.tick()).toBeGreaterThan(5)
    lit.push(await picture())
    await rerender(page, { frameloop, engine: false })
    expect(await picture()).toBe(bare)
  }
  expect(lit[0]).not.toBe(bare)
  expect(lit[1]).toBe(lit[0])

  await test.step('on demand, a manual engine lets the Canvas rest, and wakes it when it runs again', async () => {
    await rerender(page, { frameloop: 'demand', lit: false, manual: true })
    const game = await findGame(page)
    await frames(page, 5)
    await game.evaluate((engine) => engine.advance(0.5))
    expect(await game.tick()).toBe(30)
    await rerender(page, { frameloop: 'demand', lit: false })
    await expect.poll(() => game.tick()).toBeGreaterThan(35)
  })
})
