import type { PNG } from 'pngjs'
import { Box3, PerspectiveCamera, Raycaster, Sphere, Vector2, Vector3 } from 'three'
import { keepLedger } from './harness/gl-ledger.js'
import { expect, openFixture, rerender, test } from './harness/index.js'
import { loseContext } from './harness/lose-context.js'
import { countPixels, differing, draw } from './harness/pixels.js'

const SIZE = 128
const WALLS = ['100', '010', '001', '110', '011', '101']
const ROOM = new Box3(new Vector3(-4, -4, -4), new Vector3(4, 4, 4))
const BALL = new Sphere(new Vector3(), 1)
const BLOCK = new Box3(new Vector3(-1, -1, -1), new Vector3(1, 1, 1))
const open = (page, props) => openFixture(page, 'reflection', 'Room', { props })
const pixel = ({ data }: PNG, x, y) => [...data.subarray((y * SIZE + x) * 4, (y * SIZE + x) * 4 + 3)]

function faceOf(point: Vector3): number {
  const parts = point.toArray()
  const axis = parts.map(Math.abs).indexOf(Math.max(...parts.map(Math.abs)))
  return axis * 2 + (parts[axis] < 0 ? 1 : 0)
}

/** Traces each pixel to the mirror and on to a wall, and gives the share that show that wall's colour. */
function traced(picture: PNG, shape: 'sphere' | 'box', eye = [0, 0, 3.5]) {
  const camera = new PerspectiveCamera(50, 1)
  camera.position.fromArray(eye)
  camera.lookAt(0, 0, 0)
  camera.updateMatrixWorld()
  const caster = new Raycaster()
  const { ray } = caster
  const walls = new Set()
  let [hits, right] = [0, 0]
  for (let i = 0; i < SIZE * SIZE; i++) {
    const [x, y] = [i % SIZE, Math.floor(i / SIZE)]
    caster.setFromCamera(new Vector2(((x + 0.5) / SIZE) * 2 - 1, 1 - ((y + 0.5) / SIZE) * 2), camera)
    const point = shape === 'box' ? ray.intersectBox(BLOCK, new Vector3()) : ray.intersectSphere(BALL, new Vector3())
    if (!point) continue
    const normal = shape === 'box' ? new Vector3().setComponent(faceOf(point) >> 1, 1) : point
    ray.set(point, ray.direction.clone().reflect(normal))
    const wall = WALLS[faceOf(ray.intersectBox(ROOM, new Vector3())!)]
    const seen = pixel(picture, x, y).map((value) => (value > 187 ? 1 : 0))
    walls.add(wall)
    hits++
    if (seen.join('') === wall) right++
  }
  return { share: right / hits, walls: walls.size }
}

/** The faces drawn in each of some frames, after doing something to the first mirror. */
const faces = (game, act = '', frames = 5) =>
  game.evaluate(
    (engine, [what, count]) => {
      const actor = engine.actor('mirror0')
      if (what === 'move') actor.position.x += 0.2
      if (what === 'ask') actor.redrawReflection()
      return Array.from({ length: count }, () => (engine.step(1), engine.stats.reflectionFaces))
    },
    [act, frames],
  )

test('a bare sphere is a mirror in the first frame, with each wall where a traced ray finds it', async ({ page }) => {
  const { share, walls } = traced(await draw(await open(page, { mirrors: [{ reflect: true }] })), 'sphere')
  expect(walls).toBe(6)
  expect(share).toBeGreaterThan(0.96)
})

test('the flat faces of a block show the walls where traced rays find them', async ({ page }) => {
  const eye = [2.6, 2, 3.2]
  const game = await open(page, { eye, mirrors: [{ shape: 'box', reflect: true }] })
  const { share, walls } = traced(await draw(game), 'box', eye)
  expect(walls).toBeGreaterThan(3)
  expect(share).toBeGreaterThan(0.98)
})

test('an actor is absent from its own map', async ({ page }) => {
  // Its inside faces would be all that its map saw.
  const material = { metalness: 1, roughness: 0, doubleSided: true }
  const game = await open(page, { mirrors: [{ reflect: true, material }] })
  expect(traced(await draw(game), 'sphere').share).toBeGreaterThan(0.96)
})

test('intensity scales it, roughness blurs it, and a shared material is left alone', async ({ page }) => {
  const game = await open(page, { mirrors: [{ reflect: 0.216 }] })
  // 0.216 is 128 in sRGB.
  expect(Math.abs(pixel(await draw(game), 64, 64)[2] - 128)).toBeLessThan(4)
  const mixed = async (roughness) => {
    await rerender(page, { mirrors: [{ reflect: true, material: { metalness: 1, roughness } }] })
    return countPixels(await draw(game), (r, g, b) => Math.min(r, g, b) > 60)
  }
  expect(await mixed(0.5)).toBeGreaterThan(4 * (await mixed(0)))

  const pair = [-0.8, 0.8].map((x) => ({ steel: true, size: 1, position: [x, 0, 0], reflect: x < 0 }))
  await rerender(page, { mirrors: pair })
  const picture = await draw(game)
  expect(pixel(picture, 33, 64)[2]).toBeGreaterThan(240)
  expect(pixel(picture, 95, 64)).toEqual([0, 0, 0])
})

test('each mode draws its faces when it should, two to a frame', async ({ page }) => {
  const [none, spread, all] = [Array(5).fill(0), [2, 2, 2, 0, 0], Array(5).fill(2)]
  const modes = { once: [none, none, spread], demand: [none, none, spread], moved: [none, spread, spread] }
  const game = await open(page, { mirrors: [0, 1, 2].map(() => ({ reflect: { size: 16, update: 'always' } })) })
  expect(await faces(game)).toEqual([18, ...all.slice(1)])
  for (const [update, expected] of Object.entries(modes)) {
    await rerender(page, { mirrors: [{ reflect: { size: 16, update } }] })
    await faces(game)
    expect([await faces(game), await faces(game, 'move'), await faces(game, 'ask')], update).toEqual(expected)
  }
})

test('two mirrors do not feed each other, link nothing in play, and redraw no shadow', async ({ page }) => {
  await page.addInitScript(keepLedger)
  const reflect = { size: 32, intensity: 3, update: 'always' }
  const game = await open(page, {
    shadow: true,
    mirrors: [-0.6, 0.6].map((x) => ({ reflect, size: 1, position: [x, 0, 0] })),
  })
  const links = await page.evaluate(() => window.ledger.links)
  const first = await draw(game)
  await faces(game, '', 14)
  expect(differing(await draw(game), first, 0)).toBe(0)
  expect(await page.evaluate(() => window.ledger.links)).toBe(links)
  expect((await game.stats()).shadowRedraws).toBe(0)
})

test('the reflection returns after a remount and after a lost context, and its map is freed', async ({ page }) => {
  await page.addInitScript(keepLedger)
  const props = { mirrors: [{ reflect: { size: 64, update: 'once' } }] }
  const game = await open(page, props)
  const before = await draw(game)
  const textures = () => page.evaluate(() => window.ledger.textures.size)
  const held = await textures()
  await rerender(page, {})
  expect(differing(await draw(game), before)).toBeGreaterThan(1000)
  expect(await textures()).toBe(held - 2)
  expect(await game.evaluate((engine) => engine.heaps.dump().filter(({ name }) => name.includes('reflect')))).toEqual(
    [],
  )
  await rerender(page, props)
  expect(differing(await draw(game), before, 0)).toBe(0)

  await loseContext(game, 1)
  expect(differing(await draw(game), before, 0)).toBe(0)
})
