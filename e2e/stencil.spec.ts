import type { Page } from '@playwright/test'
import type { PageGame } from '../entries/playwright.js'
import type { View } from './fixtures/stencil.js'
import { expect, openFixture, rerender, test } from './harness/index.js'
import { countPixels, differing, draw } from './harness/pixels.js'

const WIDTH = 240
const STENCIL = { light: { shadow: 'stencil' } }

interface Case {
  light?: { type?: string; position?: number[]; [prop: string]: unknown }
  view?: View
  crowd?: number
}

/** A long array leaves the page many times quicker as text. */
const numbers = async (text: Promise<string>): Promise<number[]> => (await text).split(',').map(Number)

async function shoot(page: Page, game: PageGame, props: object, view: View = {}): Promise<number[]> {
  await rerender(page, props)
  await draw(game)
  return numbers(
    game.evaluate(({ renderer, scene }, from) => window.stencil.shoot(renderer!, scene, from).join(), view),
  )
}

/** A lit pixel must be as it is with no shadow, and a shadowed one as it is with that light off and the others on. */
async function expectTraced(page: Page, game: PageGame, { light, view = {}, crowd }: Case): Promise<void> {
  const lit = await shoot(page, game, { light }, view)
  const dark = await shoot(page, game, { light: { ...light, visible: false } }, view)
  const drawn = await shoot(page, game, { light: { ...light, shadow: 'stencil' }, crowd }, view)
  const trace = (points?: number[][]) =>
    numbers(
      game.evaluate(
        ({ scene }, { from, place, sun, at }) =>
          window.stencil.trace(scene, window.stencil.cameraFor(from), place, sun, at).join(),
        { from: view, place: light?.position ?? [0.5, 4, -1], sun: light?.type === 'sun', at: points },
      ),
    )
  const traced = await trace()
  const suspects: number[] = []
  const tally = { lit: 0, shadowed: 0, wrong: 0 }
  traced.forEach((kind, i) => {
    const inside = [-WIDTH, 0, WIDTH].every((row) => [-1, 0, 1].every((column) => traced[i + row + column] === kind))
    if (kind === 0 || !inside || lit[i] - dark[i] < 6) return
    tally[kind === 1 ? 'lit' : 'shadowed']++
    if (Math.abs(drawn[i] - (kind === 1 ? lit : dark)[i]) > 1) suspects.push(i)
  })
  // A sliver of light or shade can slip between the pixels' centres, and a pixel beside one is at an edge too.
  const offsets = Array.from({ length: 17 }, (_, i) => i / 8 - 1)
  expect(suspects.length).toBeLessThan(10)
  for (const i of suspects) {
    const around = await trace(offsets.flatMap((x) => offsets.map((y) => [(i % WIDTH) + x, Math.floor(i / WIDTH) + y])))
    if (around.every((kind) => kind === traced[i])) tally.wrong++
  }
  const what = JSON.stringify({ light, view, crowd, tally })
  expect.soft(Math.min(tally.lit, tally.shadowed), what).toBeGreaterThan(500)
  expect.soft(tally.wrong, what).toBe(0)
}

test("stencil shadows agree with traced rays, and take away only their own light's share", async ({ page }) => {
  const game = await openFixture(page, 'stencil', 'Yard')
  await expectTraced(page, game, {})
  await expectTraced(page, game, { light: { position: [0.5, 2.5, -1], range: 5 }, view: { from: [0, 7, 9] } })
  await expectTraced(page, game, { light: { type: 'spot', position: [-1, 5, -2], angle: 0.9 } })
  await expectTraced(page, game, { light: { type: 'sun', position: [3, 5, -2], intensity: 2 } })
  await expectTraced(page, game, { crowd: 7 })
})

test('they agree from inside a volume, through an orthographic camera and in a render target', async ({ page }) => {
  const game = await openFixture(page, 'stencil', 'Yard')
  // The box is over and behind the camera.
  await expectTraced(page, game, { view: { from: [-2.9, 0.7, -1], at: [-6, -1, 0] } })
  await expectTraced(page, game, { view: { orthographic: true } })
  await expectTraced(page, game, { view: { offscreen: true } })
})

test('an antialiased edge between light and shade has no halo', async ({ page }) => {
  const game = await openFixture(page, 'stencil', 'Outline', { props: { shaded: false } })
  const black = await draw(game)
  expect(countPixels(black, (red) => red > 20 && red < 120)).toBeGreaterThan(20)
  await rerender(page, { shaded: true })
  // No neighbour shows the very tip of a corner.
  expect(differing(await draw(game), black)).toBeLessThanOrEqual(6)
})

test('a surface without receiveShadow shows none', async ({ page }) => {
  const game = await openFixture(page, 'stencil', 'Yard')
  const plain = await shoot(page, game, {})
  const darkened = async (receives: boolean) =>
    (await shoot(page, game, { receives, ...STENCIL })).filter((red, i) => red < plain[i] - 6).length
  // What is left is the casters' shadows on themselves.
  expect(await darkened(false)).toBeLessThan((await darkened(true)) / 4)
})

test('switching one links nothing, a lost context recovers, and volumes go with their casters', async ({ page }) => {
  const game = await openFixture(page, 'stencil', 'Yard', { props: { light: { shadow: 'stencil', range: 0.1 } } })
  await draw(game)
  const { programs } = await game.stats()
  await rerender(page, {})
  const off = await draw(game)
  await rerender(page, STENCIL)
  const on = await draw(game)
  expect(differing(on, off)).toBeGreaterThan(1000)
  await rerender(page, {})
  expect(differing(await draw(game), off, 0)).toBe(0)
  expect((await game.stats()).programs).toBe(programs)

  await rerender(page, STENCIL)
  await draw(game)
  await game.evaluate(async ({ renderer }) => {
    const next = (type: string) =>
      new Promise((done) => renderer!.domElement.addEventListener(type, () => setTimeout(done)))
    const extension = renderer!.getContext().getExtension('WEBGL_lose_context')!
    extension.loseContext()
    await next('webglcontextlost')
    extension.restoreContext()
    await next('webglcontextrestored')
  })
  expect(differing(await draw(game), on, 0)).toBe(0)

  const volumes = () =>
    game.evaluate(({ heaps }) => heaps.dump().filter(({ name }) => name.endsWith('shadow volume')).length)
  expect(await volumes()).toBeGreaterThan(4)
  await rerender(page, { ...STENCIL, empty: true })
  await draw(game)
  expect(await volumes()).toBe(1)
})

test("the canvas has a stencil buffer as well as the game's own options", async ({ page }) => {
  const game = await openFixture(page, 'stencil', 'Yard')
  const attributes = await game.evaluate(({ renderer }) => renderer!.getContext().getContextAttributes())
  expect(attributes).toMatchObject({ stencil: true, antialias: false })
})
