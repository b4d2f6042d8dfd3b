import type { Page } from '@playwright/test'
import type { PNG } from 'pngjs'
import type { PageGame } from '../entries/playwright.js'
import { expect, openFixture, rerender, test } from './harness/index.js'
import { countPixels, differing, draw } from './harness/pixels.js'

const [WIDTH, HEIGHT] = [320, 180]
test.use({ viewport: { width: WIDTH, height: HEIGHT } })

const rgb = ({ data }: PNG, x: number, y: number) => [...data.subarray((y * WIDTH + x) * 4, (y * WIDTH + x) * 4 + 3)]
const programs = async (game: PageGame) => (await game.stats()).programs

/** Holds the picture against traced rays, and returns the names of the casters whose shadows were seen. */
async function traced(page: Page, game: PageGame, light: object, { others = 0, margin = 0.12 } = {}) {
  const picture = async (more: object) => (await rerender(page, { light: { ...light, ...more }, others }), draw(game))
  const [lit, dark, shadowed] = [await picture({}), await picture({ intensity: 0 }), await picture({ shadow: true })]
  const pixels = Array.from({ length: 80 * 45 }, (_, i) => [(i % 80) * 4 + 1, Math.floor(i / 80) * 4 + 1])
  const points = pixels.map(([x, y]) => [((x + 0.5) / WIDTH) * 2 - 1, 1 - ((y + 0.5) / HEIGHT) * 2])
  const truth: (string | null)[] = await game.evaluate(
    ({ scene, camera }, [at, gap]) => Reflect.get(globalThis, 'traceShadows')(scene, camera, at, gap),
    [points, margin],
  )
  const wrong = pixels.filter(
    ([x, y], i) => truth[i] && Math.abs(rgb(shadowed, x, y)[0] - rgb(truth[i] === 'lit' ? lit : dark, x, y)[0]) > 2,
  )
  expect(wrong, JSON.stringify(light)).toEqual([])
  return [
    ...new Set(
      truth.filter(
        (name, i) =>
          name &&
          name !== 'lit' &&
          rgb(lit, pixels[i][0], pixels[i][1])[0] > rgb(dark, pixels[i][0], pixels[i][1])[0] + 8,
      ),
    ),
  ]
    .map(String)
    .toSorted()
}

test('cube and spot shadows agree with traced rays, for every kind of caster, with no acne and no seams', async ({
  page,
}) => {
  const game = await openFixture(page, 'shadows', 'Yard', { props: { light: {} } })
  expect(await traced(page, game, {})).toEqual(['bar', 'batched', 'copies', 'plain', 'sheet'])
  const linked = await programs(game)
  await game.evaluate((engine) => void (engine.actor('tip').rotation.z = 1))
  expect(await traced(page, game, { type: 'spot', target: [2, 0, -1], angle: 0.9, range: 20 })).toEqual(
    expect.arrayContaining(['bar', 'batched']),
  )
  // Its shadow falls in view, though it is behind the camera.
  expect(await traced(page, game, { position: [-1.5, 20, 12], intensity: 900 }, { margin: 0.2 })).toContain('behind')
  // Lights that come in play get their shadows within the budget, over several frames, and fade in.
  await rerender(page, { light: { shadow: true }, others: 39 })
  await game.evaluate((engine) => [...Array(8)].forEach(() => engine.step(30)))
  // Among forty a face has 168 texels. One covers 0.15 m of floor at a shadow's tip, and the filter and lift reach 3.2.
  expect(await traced(page, game, { range: 14 }, { others: 39, margin: 0.5 })).toContain('batched')
  expect([(await game.stats()).shadows, await programs(game)]).toEqual([40, linked])
})

test('a moved caster, a bent bone and a restored context give the picture that a fresh light does', async ({
  page,
}) => {
  const game = await openFixture(page, 'shadows', 'Yard', { props: { light: { shadow: true } } })
  const first = await draw(game)
  await game.evaluate((engine) => {
    engine.actor('batched').position.set(-3, 0.8, -3)
    engine.actor('tip').rotation.x = -1
    engine.actor('plain').visible = false
  })
  const changed = await draw(game)
  expect(differing(first, changed)).toBeGreaterThan(500)
  await draw(game)
  expect((await game.stats()).shadowRedraws).toBe(0)
  for (const shadow of [false, true]) await rerender(page, { light: { shadow } }).then(() => draw(game))
  expect(differing(changed, await draw(game), 0)).toBe(0)
  await game.evaluate(async ({ renderer }) => {
    const next = (type: string) =>
      new Promise((resolve) => renderer!.domElement.addEventListener(type, () => setTimeout(resolve), { once: true }))
    const loser = renderer!.getContext().getExtension('WEBGL_lose_context')!
    await Promise.all([next('webglcontextlost'), Promise.resolve(loser.loseContext())])
    await Promise.all([next('webglcontextrestored'), Promise.resolve(loser.restoreContext())])
  })
  expect(differing(changed, await draw(game), 0)).toBe(0)
})

test("the sun's shadow agrees with traced rays, stays put on the ground as the camera moves, and links nothing twice", async ({
  page,
}) => {
  const sun = { type: 'sun', position: [-1, 10, 6], intensity: 2 }
  const game = await openFixture(page, 'shadows', 'Yard', { props: { light: sun } })
  expect(await traced(page, game, sun, { margin: 0.2 })).toContain('behind')
  expect(await traced(page, game, { ...sun, position: [5, 4, -1] }, { margin: 0.2 })).toEqual(
    expect.arrayContaining(['batched', 'copies', 'plain']),
  )
  const linked = await programs(game)
  // Where a fixed point falls within a texel of the near cascade: if that changed, edges would crawl.
  const phases = await game.evaluate((engine) =>
    [0, 0.013, 0.4, 3.21].map((x) => {
      engine.camera.position.x = x
      engine.step(0)
      const { shadow } = engine.scene.getObjectByName('footlight sun') as unknown as {
        shadow: { getMatrix(n: number): { elements: number[] }; mapSize: { x: number } }
      }
      return Math.cos(shadow.getMatrix(0).elements[12] * shadow.mapSize.x * 2 * Math.PI * 2)
    }),
  )
  expect(phases).toEqual(phases.map(() => expect.closeTo(phases[0], 2)))
  for (const shadow of [false, true]) await rerender(page, { light: { ...sun, shadow } }).then(() => draw(game))
  expect(await programs(game)).toBe(linked)
})

test('thirty projectors each throw their own slide, upright, with or without shadows', async ({ page }) => {
  const game = await openFixture(page, 'shadows', 'Slides', { props: { count: 1 } })
  await draw(game)
  const linked = await programs(game)
  await game.evaluate((engine) => {
    const gl = engine.renderer.getContext()
    const generate = gl.generateMipmap.bind(gl)
    gl.generateMipmap = (target) => {
      if (target === gl.TEXTURE_2D_ARRAY) window.mipmapped++
      generate(target)
    }
    window.mipmapped = 0
  })
  await rerender(page, { count: 30 })
  const picture = await draw(game)
  // Once as the larger texture is made, and once when all its layers are filled.
  expect(await page.evaluate(() => window.mipmapped)).toBe(2)
  expect(await programs(game)).toBe(linked)
  const hue = (from: PNG, x: number, y: number) =>
    rgb(from, Math.round(WIDTH / 2 + x * 10), Math.round(HEIGHT / 2 - y * 10))
      .map((n) => Number(n > 90))
      .join('')
  for (let n = 0; n < 30; n++) {
    const [x, y] = [(n % 10) * 3 - 14, Math.floor(n / 10) * -3]
    const corners = [
      [-1, -1],
      [1, -1],
      [-1, 1],
      [1, 1],
      [1.5, 0],
    ].map(([u, v]) => hue(picture, x + u * 0.95, y + v * 0.95))
    expect(corners).toEqual([...[0, 1, 2, 3].map((i) => ['100', '010', '001', '110'][(i + n) % 4]), '000'])
  }
  await rerender(page, { count: 30, shadow: true })
  const shaded = await draw(game)
  expect([hue(shaded, -14.95, 0.95), hue(shaded, -13.05, 0.95)]).toEqual(['000', '110'])
})

test("a mirror that is drawn again keeps the sun's shadows", async ({ page }) => {
  const game = await openFixture(page, 'shadows', 'SunMirror')
  const first = await draw(game)
  expect(countPixels(first, (r, g, _b, alpha) => alpha > 0 && r === g && r < 90)).toBeGreaterThan(1000)
  await game.evaluate((engine) => {
    engine.actor('mirror').redrawReflection()
    for (let i = 0; i < 8; i++) engine.step(1)
  })
  expect(differing(first, await draw(game))).toBe(0)
})

test('a corner that is exactly level with a light casts no false shadow', async ({ page }) => {
  const game = await openFixture(page, 'shadows', 'Tiles', { props: { shadow: true } })
  const shadowed = await draw(game)
  expect((await game.stats()).shadows).toBe(1)
  await rerender(page, { shadow: false })
  expect(differing(shadowed, await draw(game), 2)).toBe(0)
})
