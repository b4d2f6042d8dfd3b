import type { Page } from '@playwright/test'
import type { PageGame } from '../entries/playwright.js'
import { serveFiles } from './harness/files.js'
import { keepLedger } from './harness/gl-ledger.js'
import { expect, openFixture, rerender, test, unmount } from './harness/index.js'
import { loseContext } from './harness/lose-context.js'
import { covered, differing, draw } from './harness/pixels.js'

declare global {
  interface Window {
    made: WeakRef<object>[]
  }
}

const EVERYTHING = { shapes: 30, textured: true, copies: 2500, model: '/files/crate.glb' }

/** Mounts and unmounts the fixture, drawing it each time, and keeps weak references to what it made. */
function visit(page: Page, rounds: number, full: boolean) {
  return page.evaluate(
    async (plan) => {
      const fixture = await window.fixture
      for (let round = 0; round < plan.rounds; round++) {
        const mounted = new Promise<CustomEvent>((resolve) =>
          addEventListener('footlight:engine', resolve, { once: true }),
        )
        fixture.render({ full: plan.full })
        const { detail: engine } = await mounted
        await engine.loaded()
        engine.step()
        if (engine.stats.drawCalls === 0) throw new Error('Nothing was drawn.')
        ;(window.made ??= []).push(new WeakRef(engine), new WeakRef(engine.renderer))
        const gl = engine.renderer.getContext()
        fixture.unmount()
        while (!gl.isContextLost()) await new Promise((resolve) => setTimeout(resolve))
      }
    },
    { rounds, full },
  )
}

test('50 mounts leave no context, listener, engine or renderer', async ({ page }) => {
  await serveFiles(page)
  await page.addInitScript(keepLedger)
  await openFixture(page, 'lifetime', 'Visit')
  await unmount(page)
  const cdp = await page.context().newCDPSession(page)
  const listeners = async () => {
    const types: string[] = []
    for (const expression of ['window', 'document']) {
      const { result } = await cdp.send('Runtime.evaluate', { expression })
      const found = await cdp.send('DOMDebugger.getEventListeners', { objectId: result.objectId! })
      types.push(...found.listeners.map(({ type }) => `${expression} ${type}`))
    }
    return types.toSorted()
  }
  const before = await listeners()

  await visit(page, 2, true)
  await visit(page, 48, false)

  expect(await listeners()).toEqual(before)
  const left = await page.evaluate(() => ({
    contexts: window.ledger.contexts.filter((gl) => gl.deref()?.isContextLost() === false).length,
    buffers: window.ledger.buffers.size,
  }))
  expect(left).toEqual({ contexts: 0, buffers: 0 })
  // A WebGL object that the ledger holds would keep its context alive.
  await page.evaluate(() =>
    [window.ledger.textures, ...Object.values(window.ledger.live)].forEach((all) => all.clear()),
  )
  // r3f and React each remember the latest root that they worked on, so the last round is left out.
  const survivors = async () => {
    await page.requestGC()
    return page.evaluate(() => window.made.slice(0, -2).flatMap((ref, i) => (ref.deref() ? [i >> 1] : [])))
  }
  await expect.poll(survivors).toEqual([])
})

function books(game: PageGame) {
  return game.evaluate((engine) => {
    const sum = (sizes: number[]) => sizes.reduce((a, b) => a + b, 0)
    const sizesOf = (...kinds: string[]) =>
      engine.heaps.dump().flatMap(({ kind, bytes }) => (kinds.includes(kind) ? [bytes] : []))
    const { buffers, textures } = window.ledger
    return {
      gl: [buffers.size, sum([...buffers.values()]), textures.size, sum([...textures.values()])],
      heaps: [
        // A geometry has positions, normals, UVs and an index. The model interleaves the first three.
        sum(engine.heaps.dump().map(({ kind, heap }) => (kind === 'geometry' ? (heap === 'assets' ? 2 : 4) : 0))) +
          sizesOf('buffer').length,
        sum(sizesOf('geometry', 'buffer')),
        sizesOf('texture').length,
        sum(sizesOf('texture')),
      ],
    }
  })
}

test("the heaps' counts and bytes are those of the live WebGL objects", async ({ page }) => {
  await serveFiles(page)
  await page.addInitScript(keepLedger)
  const game = await openFixture(page, 'lifetime', 'Stock', { props: { shapes: 1 } })
  const unbooked = async () => {
    const { gl, heaps } = await books(game)
    return gl.map((figure, i) => figure - heaps[i])
  }
  await draw(game)
  // three keeps a few small textures of its own.
  const threes = await unbooked()
  expect(threes.slice(0, 2)).toEqual([0, 0])
  expect(threes[3]).toBeLessThan(2048)

  const stocks = [{ shapes: 30 }, { textured: true }, { copies: 2500 }, { copies: 10 }, EVERYTHING, { shapes: 3 }, {}]
  for (const stock of stocks) {
    await rerender(page, stock)
    await draw(game)
    expect(await unbooked(), JSON.stringify(stock)).toEqual(threes)
  }
  expect((await books(game)).gl.slice(0, 2)).toEqual([0, 0])

  await rerender(page, EVERYTHING)
  await draw(game)
  for (const heap of ['assets', 'scene']) {
    const before = await books(game)
    await game.evaluate((engine, name) => engine.heaps.destroy(name), heap)
    expect((await books(game)).gl[1]).toBeLessThan(before.gl[1])
    expect(await unbooked(), `without ${heap}`).toEqual(threes)
  }
})

test('the same picture returns after the context is lost and restored', async ({ page }) => {
  await serveFiles(page)
  const game = await openFixture(page, 'lifetime', 'Stock', { props: EVERYTHING })
  const before = await draw(game)
  await loseContext(game, 5)
  expect(covered(before)).toBeGreaterThan(400)
  expect(differing(await draw(game), before, 0)).toBe(0)
})

test('while a model loads in the middle of play, the rest draws and ticks', async ({ page }) => {
  const release = await serveFiles(page)
  const game = await openFixture(page, 'lifetime', 'Stock', { live: true, props: { mover: true } })
  await rerender(page, { mover: true, model: '/files/slow/crate.glb' })
  const { y } = (await game.actor('mover')).rotation
  await expect.poll(async () => (await game.actor('mover')).rotation.y).toBeGreaterThan(y + 0.1)
  expect((await game.stats()).drawCalls).toBe(1)
  release()
  await expect.poll(async () => (await game.stats()).drawCalls).toBe(2)
})

test('what a drei loader suspends in the middle of play comes back as it was', async ({ page }) => {
  const release = await serveFiles(page)
  const game = await openFixture(page, 'suspense', 'Loader')
  const places = async () =>
    [await game.actor('outside'), await game.actor('inside')].map(({ position }) => Math.round(position.x * 10))
  const shown = () => game.evaluate((engine) => engine.actor('inside').visible)
  await game.step(5)
  const both = covered(await draw(game))

  const inner = '/files/slow/colours.png'
  await rerender(page, { inner })
  await game.step(5)
  expect(await places()).toEqual([10, 5])
  expect(covered(await draw(game)) / both).toBeCloseTo(0.5, 0.5)
  release()
  await expect.poll(shown).toBe(true)
  await game.step(5)
  expect(await places()).toEqual([15, 10])

  await test.step('with no boundary of its own it holds the whole scene', async () => {
    const before = await draw(game)
    const releaseOuter = await serveFiles(page)
    await rerender(page, { inner, outer: '/files/slow/normals.png' })
    await game.step(5)
    releaseOuter()
    await expect.poll(() => game.evaluate((engine) => engine.actor('outside').visible)).toBe(true)
    expect(differing(await draw(game), before, 0)).toBe(0)
    await game.step(5)
    expect(await places()).toEqual([20, 15])
  })
})
