import { roomAt, VIEWS } from '../stories/dungeon/plan.js'
import { expect, openFixture, test } from './harness/index.js'

const SENSITIVITY = 0.002
const SPEED = 4
const TICK_RATE = 60
/** In pixels. The engine takes a much longer move for one of the browser's glitches. */
const LONGEST_MOVE = 200
const [NORTH, WEST, EAST] = [0, Math.PI / 2, -Math.PI / 2]

test.use({ viewport: { width: 320, height: 180 }, pixels: false })

test('real keys and mouse walk through every room, within 50 draw calls and with no new program', async ({ page }) => {
  await page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext
    const link = Reflect.get(prototype, 'linkProgram')
    prototype.linkProgram = function (program) {
      document.body.dataset.links = String(Number(document.body.dataset.links ?? 0) + 1)
      link.call(this, program)
    }
  })
  const links = async () => Number(await page.locator('body').getAttribute('data-links'))
  const game = await openFixture(page, 'dungeon', 'Dungeon')
  await game.step(1)
  const linkedAtFirst = await links()
  expect(linkedAtFirst).toBeGreaterThan(0)
  expect((await game.stats()).actors).toBeGreaterThanOrEqual(2000)
  const flickering = await game.evaluate(
    (engine) => engine.tagged('fire').filter((light) => light.flicker.amount > 0).length,
  )
  expect(flickering).toBeGreaterThanOrEqual(64)
  expect((await game.stats()).lights).toBeGreaterThanOrEqual(flickering)

  await game.step(30)
  await game.step(1)
  await game.step(1)
  const atRest = await game.stats()
  expect([atRest.shadows >= 64, atRest.shadowRedraws, atRest.drawCalls <= 50]).toEqual([true, 0, true])

  let mouseX = 160
  await page.mouse.click(mouseX, 90)
  await page.waitForFunction(() => document.pointerLockElement !== null)

  let { yaw } = VIEWS.hall
  /** Turns with the mouse, holds the keys for as long as `metres` should take, and returns where the player is then. */
  async function walk(heading: number, metres: number, { sprint = false } = {}) {
    for (let left = Math.round((yaw - heading) / SENSITIVITY); left !== 0;) {
      const move = Math.sign(left) * Math.min(Math.abs(left), LONGEST_MOVE)
      await page.mouse.move((mouseX += move), 90)
      left -= move
    }
    yaw = heading
    const keys = sprint ? ['ShiftLeft', 'KeyW'] : ['KeyW']
    for (const key of keys) await page.keyboard.down(key)
    await game.step(Math.round((metres / (sprint ? SPEED * 2 : SPEED)) * TICK_RATE))
    for (const key of keys) await page.keyboard.up(key)
    // Arriving in one leap gives the nearby torches larger shadows, which are drawn once.
    const { drawCalls, shadowDrawCalls } = await game.stats()
    expect(drawCalls - shadowDrawCalls).toBeGreaterThan(0)
    expect(drawCalls - shadowDrawCalls).toBeLessThanOrEqual(50)
    const { x, z } = (await game.actor('player')).position
    return { x, z, room: roomAt(x, z) }
  }
  const at = (room: string, x: number, z: number) => ({ room, x: expect.closeTo(x, 0), z: expect.closeTo(z, 0) })

  const [startX, , startZ] = VIEWS.hall.position
  expect(await walk(NORTH, startZ)).toEqual(at('hall', startX, 0))
  expect(await walk(WEST, startX + 20)).toEqual(at('crypt', -20, 0))
  expect(await walk(EAST, 20, { sprint: true })).toEqual(at('hall', 0, 0))
  expect(await walk(NORTH, 8)).toEqual(at('hall', 0, -8))
  expect(await walk(EAST, 24, { sprint: true })).toEqual(at('shrine', 24, -8))
  expect(await walk(-Math.PI, 14)).toEqual(at('store', 24, 6))
  expect(await links()).toBe(linkedAtFirst)
})

test('real input picks a crate up, throws it with a thud, is stopped by a wall, and works the pause menu', async ({
  page,
}) => {
  const game = await openFixture(page, 'dungeon', 'Dungeon')
  await page.mouse.click(160, 90)
  await page.waitForFunction(() => document.pointerLockElement !== null)
  await game.evaluate((engine) => engine.actor('player').teleport([-0.5, 0, 5]))
  await game.aimAt('crate')
  await page.keyboard.press('KeyE')
  await game.step(2)
  await game.aimAt([0, 3, -14])
  await game.step(30)
  await page.mouse.down()
  await page.mouse.up()
  await game.step(150)
  expect((await game.actor('crate')).position.z).toBeLessThan(-4)
  expect((await game.sounds())[0].src).toBe('/sounds/thud.wav')

  await game.aimAt([-0.5, 1.7, 99])
  await page.keyboard.down('KeyW')
  await game.step(360)
  await page.keyboard.up('KeyW')
  expect(roomAt(0, (await game.actor('player')).position.z)).toBe('porch')

  await page.keyboard.press('Escape')
  await game.step(2)
  await expect(page.getByRole('button', { name: 'Resume' })).toBeFocused()
  expect(await game.evaluate((engine) => [engine.paused, document.pointerLockElement])).toEqual([true, null])
  await page.keyboard.press('Enter')
  await game.step(2)
  expect(await game.evaluate((engine) => engine.paused)).toBe(false)
})
