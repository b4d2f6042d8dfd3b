import type { Page } from '@playwright/test'
import type { PerspectiveCamera } from 'three'
import { PageGame } from '../drivers/playwright/page-game.js'
import { expect, openFixture, rerender, test } from './harness/index.js'
import { loseContext } from './harness/lose-context.js'

/** Draws and reads the canvas. With `from`, the last draw is by a second camera that stands there. */
async function pixelsNow(game: PageGame, from?: number[]): Promise<Buffer> {
  const base64 = await game.evaluate((engine, position) => {
    // A mirror or a portal shows the frame before.
    engine.step(1)
    engine.step(1)
    const renderer = engine.renderer!
    if (position) {
      const second = engine.camera.clone() as PerspectiveCamera
      second.position.fromArray(position)
      second.lookAt(0, 0, 0)
      renderer.render(engine.scene, second)
    }
    const gl = renderer.getContext()
    const data = new Uint8Array(gl.drawingBufferWidth * gl.drawingBufferHeight * 4)
    gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, data)
    return btoa(data.reduce((text, byte) => text + String.fromCharCode(byte), ''))
  }, from)
  return Buffer.from(base64, 'base64')
}

async function pixels(game: PageGame, from?: number[]): Promise<Buffer> {
  await game.loaded()
  return pixelsNow(game, from)
}

function expectAlike(ours: Buffer, native: Buffer, what: string): void {
  expect(new Set(native).size, `${what}: shades in the native picture`).toBeGreaterThan(100)
  const worst = ours.reduce((most, value, i) => Math.max(most, Math.abs(value - native[i])), 0)
  expect.soft(worst, `${what}: the worst difference`).toBeLessThanOrEqual(2)
}

async function compare(page: Page, game: PageGame, props: object, from?: number[]): Promise<void> {
  await rerender(page, props)
  const ours = await pixels(game, from)
  await rerender(page, { ...props, native: true })
  expectAlike(ours, await pixels(game, from), JSON.stringify(props))
}

test("lights match native ones to within 2/255 on three's lit materials", async ({ page }) => {
  const game = await openFixture(page, 'lights', 'Studio')
  for (const material of ['standard', 'physical', 'phong', 'lambert', 'toon', 'ramp'])
    await compare(page, game, { material })
})

test("they match on hooked, expanded, cloned, custom and drei's materials", async ({ page }) => {
  const game = await openFixture(page, 'lights', 'Studio', { props: { material: 'hooked' } })
  for (const material of ['hooked', 'expanded', 'shader']) await compare(page, game, { material })
  await compare(page, game, { material: 'shader', cloned: true })
  await compare(page, game, { material: 'lambert' })
  await compare(page, game, { material: 'lambert', cloned: true })
  await compare(page, game, { material: 'drei' })
})

test('they match from any camera, far from the origin, beside native lights and in a crowd', async ({ page }) => {
  const game = await openFixture(page, 'lights', 'Studio')
  await compare(page, game, {}, [-5, 3, -4])
  for (const props of [{ orthographic: true }, { offset: 100_000 }, { besideNative: true }, { crowd: 1100 }]) {
    await compare(page, game, props)
  }
})

test("the wider copy of three's reflectance table draws what three's own does", async ({ page }) => {
  const look = async (): Promise<[Buffer, boolean]> => {
    const game = await openFixture(page, 'lights', 'Studio', { props: { material: 'physical' } })
    const picture = await pixels(game)
    return [picture, await game.evaluate((engine) => JSON.stringify(engine.heaps.dump()).includes('reflectance table'))]
  }
  const [wide, copied] = await look()
  await page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext
    const getExtension = Reflect.get(prototype, 'getExtension') as (name: string) => unknown
    Object.assign(prototype, {
      getExtension(name: string) {
        return name === 'OES_texture_float_linear' ? null : getExtension.call(this, name)
      },
    })
  })
  const [own, copiedAnyway] = await look()
  expect([copied, copiedAnyway]).toEqual([true, false])
  expectAlike(wide, own, 'with and without the copy')
})

test('six lights with no range match with no code to sort them, which the seventh fetches', async ({ page }) => {
  let fetches = 0
  page.on('request', (request) => request.url().includes('light-sorter') && fetches++)
  const game = await openFixture(page, 'lights', 'Studio', { props: { dark: true } })
  for (const ring of [6, 2]) await compare(page, game, { dark: true, ring })
  expect(fetches).toBe(0)
  await compare(page, game, { dark: true, ring: 7 })
  expect(fetches).toBe(1)
})

test('a light with a range shines as it should before the code to sort it has come', async ({ page }) => {
  const game = await openFixture(page, 'lights', 'Studio', { props: { native: true } })
  const native = await pixels(game)
  await page.route('**/light-sorter*', () => {})
  await rerender(page, {})
  expectAlike(await pixelsNow(game), native, 'unsorted')
})

test('steady lights come back after a lost context, sorted or not', async ({ page }) => {
  const game = await openFixture(page, 'lights', 'Studio', { props: { material: 'lambert', dark: true, ring: 3 } })
  for (const ring of [3, 8]) {
    await rerender(page, { material: 'lambert', dark: true, ring })
    const before = await pixels(game)
    await loseContext(game, 1)
    expectAlike(await pixels(game), before, `${ring} lights`)
  }
})

test('another scene on the same renderer gets none of the lights', async ({ page }) => {
  const props = { material: 'lambert', portal: true }
  await compare(page, await openFixture(page, 'lights', 'Studio', { props }), props)
})

for (const material of ['lambert', 'shader']) {
  test(`two games that share a ${material} material each light it with their own lights`, async ({ page }) => {
    await openFixture(page, 'lights', 'Pair', { props: { material } })
    const games = [0, 1].map((i) => new PageGame(page.locator('canvas').nth(i)))
    for (const game of games) await pixels(game)
    const ours = [await pixels(games[0]), await pixels(games[1])]
    await rerender(page, { material, native: true })
    for (const i of [0, 1]) expectAlike(ours[i], await pixels(games[i]), `game ${i}`)
  })
}

test('adding, hiding, recolouring and removing lights of every type links no program', async ({ page }) => {
  const game = await openFixture(page, 'lights', 'Studio', { props: { dark: true } })
  const dark = await pixels(game)
  await game.evaluate((engine) => {
    engine.renderer!.getContext().linkProgram = () => console.error('A program was linked.')
  })

  await rerender(page, { crowd: 100 })
  const lit = await pixels(game)
  expect((await game.stats()).lights).toBe(105)
  expect(lit.equals(dark)).toBe(false)

  const setAll = (change: 'recolour' | 'hide'): Promise<void> =>
    game.evaluate((engine, how) => {
      for (const light of engine.scene.getObjectsByProperty('component', 'Light')) {
        if (how === 'hide') light.visible = false
        else Reflect.get(light, 'color').set('red')
      }
    }, change)
  await setAll('recolour')
  expect((await pixels(game)).equals(lit)).toBe(false)
  await setAll('hide')
  expect((await pixels(game)).equals(dark)).toBe(true)
  await rerender(page, { dark: true })
  expect((await pixels(game)).equals(dark)).toBe(true)
})

test('records are sent only when a light or the camera changes, and cells only when a light moves', async ({
  page,
}) => {
  const game = await openFixture(page, 'lights', 'Studio', { props: { material: 'lambert', dark: true, crowd: 2 } })
  const seen = await game.evaluate(async (engine) => {
    engine.step(1)
    const gl = engine.renderer!.getContext() as WebGL2RenderingContext
    const send = gl.texSubImage2D.bind(gl)
    let sent = { records: 0, cells: 0 }
    gl.texSubImage2D = (...args: unknown[]): void => {
      if (args.includes(gl.FLOAT)) sent.records++
      if (args.includes(gl.RGBA_INTEGER)) sent.cells++
      Reflect.apply(send, gl, args)
    }
    const after = (change: () => unknown): typeof sent => {
      sent = { records: 0, cells: 0 }
      change()
      for (let i = 0; i < 5; i++) engine.step(1)
      return sent
    }
    const light = engine.scene.getObjectByProperty('component', 'Light')!
    const flicker = Reflect.get(light, 'flicker')
    // The first flicker fetches its code.
    flicker.amount = 0.5
    engine.step(1)
    await engine.loaded()
    flicker.amount = 0
    engine.step(1)
    return {
      still: after(() => {}),
      recoloured: after(() => Reflect.get(light, 'color').set('lime')),
      cameraMoved: after(() => engine.camera.translateX(0.1)),
      moved: after(() => (light.position.x += 1)),
      flickering: after(() => (flicker.amount = 0.5)),
      onHeap: engine.heaps.dump().filter(({ name }) => name.startsWith('light ')).length,
    }
  })
  expect(seen).toEqual({
    still: { records: 0, cells: 0 },
    recoloured: { records: 1, cells: 0 },
    cameraMoved: { records: 1, cells: 0 },
    moved: { records: 1, cells: 1 },
    flickering: { records: 5, cells: 0 },
    onHeap: 2,
  })
})
