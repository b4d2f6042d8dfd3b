import { createServer } from 'vite'
import type { renderGame } from '../drivers/render-game.js'
import { aliases } from '../scripts/aliases.js'
import type { Engine } from '../src/kernel/engine.js'
import type * as Fixture from './fixtures/replay.js'
import { expect, openFixture, test } from './harness/index.js'

const MINUTE = 3600
const SENSITIVITY = 0.002
/** In pixels. The engine takes a much longer move for one of the browser's glitches. */
const LONGEST_MOVE = 200

test.use({ viewport: { width: 160, height: 90 }, pixels: false })

/** Playwright would compile the game's JSX in its own way, so Vite loads it, as it does under Vitest. */
async function startInNode() {
  const vite = await createServer({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: aliases },
    oxc: { jsx: { runtime: 'automatic' } },
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null },
  })
  const { scene, OPTIONS } = (await vite.ssrLoadModule('/e2e/fixtures/replay.tsx')) as typeof Fixture
  const testing = (await vite.ssrLoadModule('/entries/testing.ts')) as { renderGame: typeof renderGame }
  const game = await testing.renderGame(scene, { ...OPTIONS, assets: 'stories/public' })
  return { game, close: () => game.unmount().then(() => vite.close()) }
}

/** The save, and every pose whether it is saved or not. As text, which keeps each bit. */
async function stateOf(engine: Engine): Promise<string> {
  const poses: unknown[] = []
  engine.scene.traverse((object) => {
    if ('component' in object && !object.static) poses.push([object.name, ...object.position, ...object.quaternion])
  })
  // Rapier's snapshot is opaque, and its bytes differ between two worlds whose bodies are the same to the bit.
  return JSON.stringify({ save: await engine.save(), poses: poses.map(String).toSorted() }, (key, value) =>
    key === 'snapshot' ? value.bytes : value,
  )
}

test('a minute of the dungeon, played with real keys and mouse, replays in Node bit for bit', async ({ page }) => {
  const starting = startInNode()
  const game = await openFixture(page, 'replay', 'Dungeon')
  // Ticks are not drawn, which takes far longer than they do, and do not wait for files.
  const run = (ticks: number) => game.evaluate((engine, count) => engine.step(count, { draw: false }), ticks)
  const idle = () => game.evaluate((engine) => engine.advance(1 / 60, { draw: false }))
  const hold = async (keys: string[], ticks: number) => {
    for (const key of keys) await page.keyboard.down(key)
    await run(ticks)
    for (const key of keys) await page.keyboard.up(key)
  }
  const mouse = { x: 80, y: 45 }
  const move = async (x: number, y: number) => {
    for (let left = Math.ceil(Math.hypot(x, y) / LONGEST_MOVE), count = left; left > 0; left--)
      await page.mouse.move((mouse.x += Math.round(x / count)), (mouse.y += Math.round(y / count)))
    await run(1)
  }
  const turnTo = async (name: string) => {
    const [yaw, pitch] = await game.evaluate((engine, target) => {
      const { x, y, z } = engine.actor(target).position.clone().sub(engine.camera.position)
      const player = engine.actor('player')
      return [Math.atan2(-x, -z) - player.yaw, Math.atan2(y, Math.hypot(x, z)) - player.pitch]
    }, name)
    await move(-yaw / SENSITIVITY, -pitch / SENSITIVITY)
  }
  const click = () => page.mouse.down().then(() => page.mouse.up())
  const lock = () => page.waitForFunction(() => document.pointerLockElement !== null)

  await run(30)
  const recorder = await game.canvas.evaluateHandle((canvas) => canvas.footlight.engine.record())
  await page.mouse.click(mouse.x, mouse.y)
  await lock()
  await turnTo('bell')
  await game.step(1)
  await page.route('**/lantern.glb', (route) => run(12).then(() => route.continue()))
  await click()
  await game.loaded()

  await turnTo('crate')
  const crate = (await game.actor('crate')).position
  const player = (await game.actor('player')).position
  await hold(['KeyW'], Math.round((Math.hypot(crate.x - player.x, crate.z - player.z) - 1.8) * 15))
  await turnTo('crate')
  await hold(['KeyE'], 2)
  await move(40, -330)
  await run(30)
  await click()
  await run(120)
  const thrown = (await game.actor('crate')).position
  expect(Math.hypot(thrown.x - crate.x, thrown.z - crate.z)).toBeGreaterThan(3)

  await page.keyboard.press('Escape')
  await idle()
  await idle()
  expect(await game.evaluate((engine) => engine.paused)).toBe(true)
  await page.keyboard.press('Enter')
  await idle()
  await lock()

  const moves = [['KeyW'], ['KeyW', 'ShiftLeft'], ['KeyA', 'Space'], ['KeyW', 'KeyD'], ['KeyS', 'KeyC']]
  const states = new Set<string>()
  for (let i = 0; i < 10; i++) {
    await move(i % 3 === 0 ? -170 : 190, i % 2 === 0 ? 37 : -29)
    await hold(moves[i % moves.length], 300)
    states.add(await game.evaluate((engine) => engine.actor('guard').state))
  }
  await run(30 + MINUTE - (await game.tick()))
  const recording = await recorder.evaluate((each) => JSON.stringify(each.stop()))
  const state = await game.evaluate(stateOf)
  await page.close()

  const data = JSON.parse(recording)
  const types = new Set(data.journal.map(({ type }) => type))
  expect([...types]).toEqual(expect.arrayContaining(['action', 'look', 'button', 'footlight:pointer', 'arrived']))
  expect(states.size).toBeGreaterThan(1)
  expect(JSON.stringify([data.journal, data.checks]).length).toBeLessThan(200_000)

  const node = await starting
  try {
    const replay = await node.game.engine.replay(data)
    await replay.seek(replay.end)
    expect([replay.end - replay.start, replay.divergence]).toEqual([MINUTE, undefined])
    expect(JSON.parse(await stateOf(node.game.engine))).toEqual(JSON.parse(state))
  } finally {
    await node.close()
  }
})
