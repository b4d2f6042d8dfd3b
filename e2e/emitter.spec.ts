import type { Page } from '@playwright/test'
import type { PNG } from 'pngjs'
import type { PageGame } from '../entries/playwright.js'
import { expect, openFixture, rerender, test } from './harness/index.js'
import { countPixels, differing, draw } from './harness/pixels.js'

const [WIDTH, HEIGHT, ZOOM] = [320, 180, 20]
test.use({ viewport: { width: WIDTH, height: HEIGHT } })

const DOT = { rate: 0, burst: 1, life: 10, speed: 0, spread: 0, size: 0.4, color: 'white', opacity: 1 }
const open = (page: Page, props: object) => openFixture(page, 'emitter', 'Plain', { props })
const after = async (game: PageGame, ticks: number) => (
  await game.evaluate((engine, n) => engine.step(n), ticks),
  draw(game)
)
const middle = ({ data }: PNG) => [...data.subarray((90 * WIDTH + 160) * 4, (90 * WIDTH + 160) * 4 + 3)]
const lit = (picture: PNG) => countPixels(picture, (r, g, b) => r + g + b > 6)

/** Each bright pixel's place in the world, and its red. */
function spots({ data }: PNG): number[][] {
  return Array.from({ length: WIDTH * HEIGHT }, (_, i) => [
    ((i % WIDTH) + 0.5 - WIDTH / 2) / ZOOM,
    (HEIGHT / 2 - Math.floor(i / WIDTH) - 0.5) / ZOOM,
    data[i * 4],
  ]).filter(([, , red]) => red > 2)
}

function centre(picture: PNG): number[] {
  const all = spots(picture)
  return [0, 1].map(
    (axis) => all.reduce((sum, spot) => sum + spot[axis] * spot[2], 0) / all.reduce((sum, spot) => sum + spot[2], 0),
  )
}

for (const { gravity, drag } of [
  { gravity: 6, drag: 0 },
  { gravity: [2, -3, 0], drag: 1.5 },
]) {
  test(`a particle leaves along local +Y and flies as small steps predict, with drag ${drag}`, async ({ page }) => {
    const game = await open(page, {
      emitters: [{ ...DOT, position: [-3, -1, 0], rotation: [0, 0, -0.6], speed: 6, gravity, drag }],
    })
    const pull = typeof gravity === 'number' ? [0, -gravity] : gravity
    const [place, velocity] = [
      [-3, -1],
      [6 * Math.sin(0.6), 6 * Math.cos(0.6)],
    ]
    for (let half = 0; half < 3; half++) {
      for (let step = 0; step < 10_000; step++) {
        const axis = step % 2
        velocity[axis] += (pull[axis] - drag * velocity[axis]) * 1e-4
        place[axis] += velocity[axis] * 1e-4
      }
      expect(centre(await after(game, 30))).toEqual(place.map((value) => expect.closeTo(value, 1.4)))
    }
  })
}

test('particles show behind glass, and not behind a wall', async ({ page }) => {
  const game = await open(page, { emitters: [DOT], wall: 5 })
  expect(lit(await after(game, 1))).toBe(0)
  await rerender(page, { emitters: [DOT], wall: 5, opacity: 0.3 })
  expect(lit(await after(game, 1))).toBeGreaterThan(20)
})

test('spread is the half-angle, and a box is filled to its size', async ({ page }) => {
  const many = { ...DOT, burst: 6000, size: 0.1 }
  const cone = spots(await after(await open(page, { emitters: [{ ...many, speed: 4, spread: 0.5 }] }), 60))
  expect(Math.max(...cone.map(([x, y]) => Math.abs(Math.atan2(x, y))))).toBeCloseTo(0.5, 1.4)
  const box = spots(await draw(await open(page, { emitters: [{ ...many, shape: 'box', shapeSize: [6, 2, 1] }] })))
  expect([0, 1].map((axis) => Math.max(...box.map((spot) => Math.abs(spot[axis]))))).toEqual([
    expect.closeTo(3, 1),
    expect.closeTo(1, 1),
  ])
})

test('size, colour and opacity change over life', async ({ page }) => {
  const game = await open(page, {
    emitters: [{ ...DOT, life: 1, size: [2, 6], color: ['red', 'lime', 'blue'], opacity: [1, 0] }],
  })
  const [young, old] = [await draw(game), await after(game, 30)]
  expect([middle(young), middle(old)]).toEqual(
    [
      [255, 0, 0],
      [0, 127, 0],
    ].map((rgb) => rgb.map((value) => expect.closeTo(value, -0.8))),
  )
  expect(lit(old) / lit(young)).toBeCloseTo(4, 0)
  expect(lit(await after(game, 31))).toBe(0)
})

test('a sprite sheet plays from its top left', async ({ page }) => {
  const game = await open(page, { sheet: true, emitters: [{ ...DOT, life: 1, size: 2, frames: [2, 2] }] })
  const seen = []
  for (const ticks of [7, 15, 15, 15]) seen.push(middle(await after(game, ticks)).join())
  expect(seen).toEqual(['255,0,0', '0,255,0', '0,0,255', '255,255,0'])
})

test('a moving emitter leaves an unbroken trail, and a teleported one none', async ({ page }) => {
  const game = await open(page, { emitters: [{ ...DOT, burst: 0, rate: 1800, position: [-6, 0, 0] }] })
  await game.evaluate((engine) => {
    const emitter = engine.actor('emitter 0')
    for (const x of [-6, -4, -2, 0]) {
      emitter.position.x = x
      engine.step(1)
    }
    emitter.teleport([5, 0, 0])
  })
  const columns = new Set(spots(await after(game, 2)).map(([x]) => x))
  const between = (from: number, to: number) => [...columns].filter((x) => x > from && x < to).length
  expect([between(-6, 0), between(0.3, 4.7), between(4.9, 5.1)]).toEqual([6 * ZOOM, 0, 4])
})

test('a sprite fades as it nears a wall', async ({ page }) => {
  const emitters = [{ ...DOT, size: 4, softness: 0.5 }]
  const game = await open(page, { emitters, wall: -5 })
  const reds = []
  for (const wall of [-5, -1, -0.5, 0.1])
    reds.push(middle((await rerender(page, { emitters, wall }), await draw(game)))[0])
  expect(reds).toEqual([255, 127, 64, 0].map((red) => expect.closeTo(red, -0.8)))
})

test("smoke takes the scene's light, and is drawn when its emitter is off screen", async ({ page }) => {
  const emitters = [{ preset: 'smoke', prewarm: true, position: [0, -8, 0], scale: 3 }]
  const game = await open(page, { emitters })
  expect(lit(await draw(game))).toBe(0)
  await rerender(page, { emitters, lamp: 'lime' })
  const picture = await draw(game)
  expect(countPixels(picture, (r, g) => g > r + 20)).toBeGreaterThan(500)
  await rerender(page, { emitters: [{ ...emitters[0], position: [100, -8, 0] }], lamp: 'lime' })
  await after(game, 300)
  expect((await game.stats()).drawCalls).toBe(0)
})

test('a hundred torch fires with their smoke take at most 4 draw calls', async ({ page }) => {
  const emitters = Array.from({ length: 200 }, (_, i) => ({
    preset: i % 2 ? 'smoke' : 'fire',
    prewarm: true,
    scale: 0.4,
    intensity: 1 + i / 200,
    position: [((i >> 1) % 20) * 0.7 - 7, Math.floor(i / 40) * 1.5 - 4, 0],
  }))
  const game = await open(page, { emitters: [] })
  await rerender(page, { emitters, wall: -1 })
  expect(lit(await after(game, 3))).toBeGreaterThan(2000)
  expect((await game.stats()).drawCalls - 1).toBeLessThanOrEqual(4)
})

test('the seed and the tick decide the picture, and a paused game changes no pixel', async ({ page }) => {
  const emitters = ['fire', 'smoke', 'sparks', 'dust', 'explosion'].map((preset, i) => ({
    preset,
    position: [i * 3 - 6, -2, 0],
  }))
  const props = { emitters, lamp: 'white', seed: 1 }
  const first = await after(await open(page, props), 40)
  expect(differing(first, await after(await open(page, { ...props, seed: 2 }), 40))).toBeGreaterThan(500)
  const game = await open(page, props)
  for (const ticks of [1, 9, 3]) await after(game, ticks)
  expect(differing(first, await after(game, 27), 0)).toBe(0)
  const [before, later] = await game.evaluate((engine) => {
    engine.pause()
    return [0, 0.5].map((seconds) => (engine.advance(seconds), engine.renderer!.domElement.toDataURL()))
  })
  expect(later).toBe(before)
})
