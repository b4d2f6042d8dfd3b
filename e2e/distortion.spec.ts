import type { PNG } from 'pngjs'
import { keepLedger } from './harness/gl-ledger.js'
import { expect, openFixture, rerender, test, unmount } from './harness/index.js'
import { countPixels, differing, draw } from './harness/pixels.js'

const open = (page, props = {}) => openFixture(page, 'distortion', 'Wall', { props })
const wave = (page, point, options = {}) =>
  page.evaluate(([p, o]) => window['distort'].shockWave(p, o), [point, options])
const pixel = ({ data, width }: PNG, x: number, y: number) => [...data.subarray((y * width + x) * 4).subarray(0, 4)]
const red = ({ data }: PNG) => data.filter((_, i) => i % 4 === 0)
const HAZE = { position: [0, 0, -4], radius: 3, strength: 3 }

/** How far from a place each pixel that differs at all is. */
function changes(a: PNG, b: PNG, x: number, y: number): number[] {
  const found: number[] = []
  for (let i = 0; i < a.width * a.height; i++) {
    if (a.data.readUInt32LE(i * 4) === b.data.readUInt32LE(i * 4)) continue
    found.push(Math.hypot((i % a.width) + 0.5 - x, Math.floor(i / a.width) + 0.5 - y))
  }
  return found
}

/** Half way through its life, this wave's ring lies from 1.25 to 1.75 m. */
const RING = { radius: 2, duration: 1, thickness: 0.5 }
function expectRing(a: PNG, b: PNG, x: number, y: number, pixelsPerMetre: number): void {
  const found = changes(a, b, x, y).map((pixels) => pixels / pixelsPerMetre)
  expect(Math.min(...found)).toBeGreaterThan(1.249)
  expect(Math.max(...found)).toBeLessThan(1.751)
  expect(found.length).toBeGreaterThan(0.6 * Math.PI * 1.5 * pixelsPerMetre ** 2)
}

test('depth is copied from canvases and render targets, with and without antialiasing and a stencil', async ({
  page,
}) => {
  const game = await openFixture(page, 'distortion', 'Depth')
  for (const gl of [{}, { stencil: false }, { antialias: false, stencil: false }]) {
    await rerender(page, { gl })
    await game.loaded()
    const picture = await draw(game)
    expect([pixel(picture, 96, 64)[0], pixel(picture, 20, 64)[0]]).toEqual([20, 100])
  }
  const read = await game.evaluate(({ renderer, scene, camera }) =>
    [
      {},
      { samples: 4 },
      { samples: 4, stencilBuffer: true },
      { depthTexture: new window['DepthTexture'](96, 64, window['FloatType']) },
    ].map((options) => {
      const target = new window['WebGLRenderTarget'](96, 64, options)
      const row = new Uint8Array(96 * 4)
      renderer!.setRenderTarget(target)
      renderer!.render(scene, camera)
      renderer!.setRenderTarget(null)
      renderer!.readRenderTargetPixels(target, 0, 32, 96, 1, row)
      return [row[48 * 4], row[40]]
    }),
  )
  expect(read).toEqual(Array.from({ length: 4 }, () => [20, 100]))
})

for (const host of ['game', 'engine', 'composer']) {
  test(`hosted by the ${host}, a wave bends only its ring, keeps its place in the world, and makes nothing late`, async ({
    page,
  }) => {
    await page.addInitScript(keepLedger)
    const game = await open(page, { host, post: true })
    const made = () =>
      page.evaluate(() => [window.ledger.links, window.ledger.textures.size, window.ledger.buffers.size])
    const from = async (x, z) => (
      await game.evaluate((engine, at) => void engine.camera.position.set(at.x, 0, at.z), { x, z }),
      draw(game)
    )
    const still = [await from(0, 0), await from(1, 4)]
    const before = await made()
    await wave(page, [3.5, 1, -4], RING)
    await wave(page, [0, 0, 6], RING)
    await wave(page, [0, 0, -14], RING)
    await game.step(30)
    expectRing(still[0], await from(0, 0), 96 + 3.5 * 16, 64 - 16, 16)
    const far = await from(1, 4)
    expectRing(still[1], far, 96 + 2.5 * 8, 64 - 8, 8)
    expect(await made()).toEqual(before)

    await game.evaluate((engine) => (engine.pause(), engine.advance(0.3), engine.resume()))
    expect(differing(await draw(game), far, 0)).toBe(0)
    await game.step(30)
    expect(differing(await draw(game), still[1], 0)).toBe(0)

    const plain = await from(0, 0)
    await rerender(page, { host, post: true, haze: HAZE })
    const hazy = await draw(game)
    expect(Math.max(...changes(plain, hazy, 96, 64))).toBeLessThan(48)
    expect(differing(plain, hazy)).toBeGreaterThan(3000)
    expect(countPixels(plain, (r) => r > 250)).toBeGreaterThan(1000)
    expect(Math.max(...red(hazy).map((value, i) => Math.abs(value - plain.data[i * 4])))).toBe(0)
  })
}

test('idle it changes and draws nothing, and it survives a resize and a lost context and frees its memory', async ({
  page,
}) => {
  await page.addInitScript(keepLedger)
  const lit = { post: true, toned: true }
  const game = await open(page, { ...lit, screen: null })
  const held = () => game.evaluate((engine) => [engine.heaps.totals.bytes, window.ledger.textures.size])
  const plain = await draw(game)
  const [{ drawCalls }, without] = [await game.stats(), await held()]
  await rerender(page, lit)
  for (let frame = 0; frame < 2; frame++) expect(differing(await draw(game), plain, 0)).toBe(0)
  expect((await game.stats()).drawCalls).toBe(drawCalls)
  await rerender(page, { ...lit, screen: null })
  expect(await held()).toEqual(without)

  await rerender(page, lit)
  await draw(game)
  await rerender(page, { ...lit, width: 128 })
  await expect(game.canvas).toHaveAttribute('width', '128')
  const narrow = await draw(game)
  await wave(page, [2, 0, -4], RING)
  await game.step(30)
  const bent = await draw(game)
  expectRing(narrow, bent, 64 + 32, 64, 16)
  await game.evaluate(async (engine) => {
    const canvas = engine.renderer!.domElement
    const next = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)))
    engine.renderer!.forceContextLoss()
    await next('webglcontextlost')
    engine.step(0)
    engine.renderer!.forceContextRestore()
    await next('webglcontextrestored')
  })
  expect(differing(await draw(game), bent, 0)).toBe(0)
})

// Chromium shows some frames blank after a copyTexSubImage2D from the canvas, though no read of its pixels can tell.
test('the canvas is copied by a blit, and in the other way only where that is refused', async ({ page }) => {
  const game = await open(page, { haze: HAZE })
  await game.evaluate(({ renderer }) => {
    const gl = renderer!.getContext()
    const copy = gl.copyTexSubImage2D.bind(gl)
    window['copies'] = 0
    gl.copyTexSubImage2D = (...given) => (window['copies']++, copy(...given))
  })
  const copies = () => page.evaluate(() => window['copies'])
  const blitted = await draw(game)
  expect(await copies()).toBe(0)

  await rerender(page, { haze: HAZE, screen: null })
  await game.evaluate(({ renderer }) => {
    const gl = renderer!.getContext() as WebGL2RenderingContext
    const blit = gl.blitFramebuffer.bind(gl)
    gl.blitFramebuffer = (...given) => (given[8] === gl.COLOR_BUFFER_BIT ? gl.enable(0) : blit(...given))
  })
  await rerender(page, { haze: HAZE })
  expect(differing(await draw(game), blitted, 0)).toBe(0)
  expect(await copies()).toBeGreaterThan(0)
})

test('a wave bends a canvas that has no alpha or antialiasing', async ({ page }) => {
  const game = await open(page, { gl: { alpha: false, antialias: false } })
  const plain = await draw(game)
  await wave(page, [0, 0, -4], RING)
  await game.step(30)
  expectRing(plain, await draw(game), 96, 64, 16)
})

test('a haze gives the same picture at the same tick, however the frames fell', async ({ page }) => {
  const game = await open(page, { haze: HAZE })
  const first = await draw(game)
  await game.step(20)
  const later = await draw(game)
  expect(differing(first, later)).toBeGreaterThan(3000)
  await unmount(page)
  await rerender(page)
  await game.loaded()
  for (let i = 0; i < 4; i++) await game.step(5)
  expect(differing(await draw(game), later, 0)).toBe(0)
})

test('a blur spreads an edge by its radius and keeps the brightness, as a prop or a call', async ({ page }) => {
  const game = await open(page, { post: true })
  const sharp = await draw(game)
  await rerender(page, { post: true, screen: { blur: 1 } })
  const soft = await draw(game)
  const total = (picture) => red(picture).reduce((sum, value) => sum + value, 0)
  expect(total(soft) / total(sharp)).toBeCloseTo(1, 1)
  // The post is 13.4 pixels across, and the radius is 3.2.
  const across = (picture, least) => countPixels(picture, (r) => r > least) / 128
  expect(across(soft, 25)).toBeGreaterThan(across(sharp, 25) + 2)
  expect(across(soft, 25)).toBeLessThan(13.4 + 6.4)
  await rerender(page, { post: true })
  await page.evaluate(() => window['distort'].blur(2, { duration: 1 }))
  await game.step(30)
  expect(differing(await draw(game), soft, 0)).toBe(0)

  // Any draw would wipe the last picture, which the canvas shows while the scene is suspended.
  await rerender(page, { suspended: true })
  expect(await game.evaluate((engine) => (engine.step(0), engine.stats.drawCalls))).toBe(0)
})

for (const host of ['game', 'composer']) {
  test(`hosted by the ${host}, a user's GLSL reads uniforms and depth, and an error names its line`, async ({
    page,
    guards,
  }) => {
    guards.allow('[footlight] <ScreenDistort>')
    await page.addInitScript(keepLedger)
    const game = await open(page, { host, post: true })
    const show = async (screen) => (await rerender(page, { host, post: true, screen }), draw(game))
    const plain = await draw(game)
    const code = {
      functions: 'vec2 slide(vec2 at, vec2 size) { return at + vec2(pixels / size.x, 0.0); }',
      fragment:
        '#include <noise>\ncolor = sceneColor(slide(uv, resolution)).rgb;\nif (sceneDistance(uv) < 3.0) color = vec3(1.0);',
    }
    expect(pixel(await show({ ...code, uniforms: { pixels: 5 } }), 20, 30)).toEqual(pixel(plain, 25, 30))
    const links = await page.evaluate(() => window.ledger.links)
    const slid = await show({ ...code, uniforms: { pixels: 9 } })
    expect([pixel(slid, 20, 30), pixel(slid, 96, 64)]).toEqual([pixel(plain, 29, 30), [255, 255, 255, 255]])
    expect(differing(await show({ ...code, uniforms: { pixels: 9 }, enabled: false }), plain, 0)).toBe(0)
    expect(await page.evaluate(() => window.ledger.links)).toBe(links)

    expect(differing(await show({ fragment: '// tint\ncolor *= tnit;' }), plain, 0)).toBe(0)
    expect(await game.evaluate((engine) => engine.log.entries.map(({ message }) => message))).toEqual([
      "<ScreenDistort>, fragment line 2: 'tnit' : undeclared identifier\n  2 | color *= tnit;",
    ])
  })
}
