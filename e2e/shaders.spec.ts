import type { PNG } from 'pngjs'
import { createNoiseTexture } from '../src/render/noise-texture.js'
import { keepLedger } from './harness/gl-ledger.js'
import { expect, openFixture, rerender, test } from './harness/index.js'
import { countPixels, differing, draw } from './harness/pixels.js'

const SIZE = 128
const open = (page, name, props = {}) => openFixture(page, 'shaders', name, { props })
const glow = (value: string, before = '') => ({ code: { fragment: `${before}\nemissive = vec3(${value});` } })

/** The most that the picture strays, in levels of 255, from a formula of the place in the world. */
function worst({ data }: PNG, formula: (x: number, y: number) => number[]): number {
  let most = 0
  for (let i = 0; i < SIZE * SIZE; i++) {
    const wanted = formula(((i % SIZE) + 0.5) / 32 - 2, 2 - (Math.floor(i / SIZE) + 0.5) / 32)
    wanted.forEach((value, channel) => (most = Math.max(most, Math.abs(data[i * 4 + channel] - value * 255))))
  }
  return most
}

test('batched copies get their own world position, uniforms and game time, which stops on pause', async ({ page }) => {
  const game = await open(
    page,
    'Sheets',
    glow('worldPosition.x / 4.0 + 0.5, uv.y * tint.b, on ? time * speed * weights[0] : 0.0'),
  )
  await game.step(60)
  expect(worst(await draw(game), (x, y) => [x / 4 + 0.5, (y / 4 + 0.5) * 0.6, 0.5])).toBeLessThan(1.5)
  expect((await game.stats()).drawCalls).toBe(1)
  await game.evaluate((engine) => {
    Object.assign(engine.actor('sheet1').children[0]['material'].uniforms, { speed: 1 })
    engine.pause()
    engine.advance(1)
  })
  expect(worst(await draw(game), (x, y) => [x / 4 + 0.5, (y / 4 + 0.5) * 0.6, 0.25])).toBeLessThan(1.5)
})

test('3D textures, varyings and the includes give what their formulas do', async ({ page }) => {
  const game = await open(page, 'Sheets', glow('texture(volume, (vec3(1.0, 2.0, 11.0) + 0.5) / 8.0)'))
  const show = async (props) => (await rerender(page, props), draw(game))
  const at = ((3 * 8 + 2) * 8 + 1) * 4
  const texel = [...(createNoiseTexture({ size: 8 }).image.data as Uint8Array).subarray(at, at + 3)]
  expect(worst(await draw(game), () => texel.map((value) => value / 255))).toBeLessThan(1.5)

  const varied = { varyings: { side: 'float' }, vertex: 'side = origin.x;', fragment: 'emissive.r = side;' }
  expect(worst(await show({ code: varied }), (x) => [x > 0 ? 1 : 0])).toBeLessThan(1.5)
  const normals = '#include <normal_mapping>'
  const tilted = await show(glow('mapNormal(tilt, uv, normal, worldPosition)', normals))
  expect(worst(tilted, () => [0.6, 0, 0.8])).toBeLessThan(2)
  const bumped = await show(glow('bump(-0.75 * worldPosition.y, normal, worldPosition)', normals))
  expect(worst(bumped, () => [0, 0.6, 0.8])).toBeLessThan(1.5)

  const blurred = await show(
    glow('poissonBlur(map, vec2(worldPosition.x / 4.0 + 0.5), 0.25)', '#include <poisson_blur>'),
  )
  const [left, middle, right] = [30, 64, 97].map((x) => blurred.data[x * 4])
  expect([left, right]).toEqual([0, 255])
  expect(Math.abs(middle - 128)).toBeLessThan(45)

  const { data } = await show(glow('noise(worldPosition * 2.0), fbm(worldPosition, 3), 0.0', '#include <noise>'))
  const row = Array.from({ length: SIZE }, (_, x) => data[(40 * SIZE + x) * 4])
  expect(Math.max(...row) - Math.min(...row)).toBeGreaterThan(80)
  expect(Math.max(...row.slice(1).map((value, x) => Math.abs(value - row[x])))).toBeLessThan(25)
})

for (const sun of [false, true]) {
  test(`a lifted and cut material matches a standard one under ${sun ? 'the sun' : 'an omni'}, shadow and fog included`, async ({
    page,
  }) => {
    const game = await open(page, 'Stage', { sun })
    const ours = await draw(game)
    await rerender(page, { sun, native: true })
    const native = await draw(game)
    expect(countPixels(native, (r, _g, _b, alpha) => alpha > 0 && r < 30)).toBeGreaterThan(150)
    // The edge of a cut falls on whole texels of the shadow, and that of a triangle need not.
    expect(differing(ours, native)).toBeLessThan(20)
  })
}

test("a light function that is Lambert's matches three's Lambert material", async ({ page }) => {
  const light = '#include <lighting>\ndiffuse = color * lightColor * lambert(normal, lightDirection);'
  const game = await open(page, 'Shaded', { light })
  const ours = await draw(game)
  await rerender(page, {})
  expect(countPixels(ours, (r) => r > 100)).toBeGreaterThan(500)
  expect(differing(ours, await draw(game))).toBe(0)
})

test('what is out of view is compiled while loading, and equal shaders are compiled once', async ({ page }) => {
  await page.addInitScript(keepLedger)
  const game = await open(page, 'Behind')
  const links = () => page.evaluate(() => window.ledger.links)
  const loaded = await links()
  const ahead = await draw(game)
  await game.evaluate((engine) => void engine.camera.rotateY(Math.PI))
  expect(differing(await draw(game), ahead)).toBeGreaterThan(500)
  await rerender(page, { copies: 3 })
  await draw(game)
  expect(await links()).toBe(loaded)
})

test("an error names the user's line once, and the fallback is drawn at once", async ({ page, guards }) => {
  guards.allow('[footlight] Material "lava"')
  const said: string[] = []
  page.on('console', (message) => /WebGL:|THREE\.WebGL|footlight/.test(message.text()) && said.push(message.text()))
  const game = await open(page, 'Sheets')
  const cases = [
    [{ fragment: '#include <noise>\n/* a\nb */\ncolor = tnit;' }, /fragment line 4: 'tnit'.*\n {2}4 \| color = tnit;$/],
    [{ vertex: 'position.y += speed' }, /vertex line 1: .*syntax error\n {2}1 \| position.y \+= speed$/],
    [{ functions: '\nvoid f() { speed = 1.0; }' }, /functions line 2: .*"speed"/],
    [{ fragment: '#include <nois>' }, /fragment line 1: there is no such include. Did you mean "noise"/],
    [{ uniforms: { tint: 'red' } }, /uniform "tint" is "red". Give a number/],
  ] as const
  for (const [code, message] of cases) {
    await rerender(page, { code })
    expect(countPixels(await draw(game), (r, g, b) => r === 255 && g === 0 && b > 200)).toBe((SIZE * SIZE) / 2)
    await game.step(2)
    expect(said.splice(0)).toEqual([expect.stringMatching(message)])
  }
})
