import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { dirname, resolve } from 'node:path'
import { assertNoSystemFont } from '../drivers/playwright/fonts.js'
import { expect, findGame, mountFixture, openFixture, rerender, test, unmount } from './harness/index.js'

test('the driver plays a game on a page, and time moves only when it says', async ({ page }) => {
  const game = await openFixture(page, 'kit', 'Room', { frameRate: 144 })
  await page.waitForTimeout(200)
  expect(await game.tick()).toBe(0)
  await game.step(25)
  expect((await game.actor('crate')).position.x).toBeCloseTo(0.25)
  expect(await game.evaluate((engine, more) => engine.tick + more, 5)).toBe(30)
  expect((await game.stats()).drawCalls).toBeGreaterThan(0)

  await game.aimAt({ x: 100, y: 1.7, z: 6 })
  await game.hold('forward', { ticks: 60 })
  const { worldPosition } = await game.actor('player')
  expect(worldPosition.x).toBeGreaterThan(3)
  expect(worldPosition.z).toBeCloseTo(6)
  await game.step(60)
  const atRest = await game.actor('player')
  await game.press('back')
  expect((await game.actor('player')).position.x).toBeLessThan(atRest.position.x)
  await expect(game.actor('crat')).rejects.toThrow('crate')
})

test('real keys reach only the clicked one of two stepped games', async ({ page }) => {
  const left = await openFixture(page, 'kit', 'TwoRooms')
  const right = await findGame(page.locator('#right'))
  await right.canvas.click()
  await page.keyboard.down('KeyW')
  await left.step(10)
  await right.step(30)
  expect([await left.tick(), await right.tick()]).toEqual([10, 30])
  expect((await left.actor('player')).position.z).toBe(6)
  expect((await right.actor('player')).position.z).toBeLessThan(5)
})

test('a live game runs by itself, and the next page need not be live', async ({ page }) => {
  const live = await openFixture(page, 'kit', 'Room', { live: true })
  await expect.poll(() => live.tick()).toBeGreaterThan(3)
  await expect(live.screenshot({ tick: 600 })).rejects.toThrow('without `live`')
  const stepped = await openFixture(page, 'kit', 'Room')
  expect(await stepped.evaluate((engine) => engine.manual)).toBe(true)
})

test('a screenshot shows its tick however the game got there', async ({ page }) => {
  const game = await openFixture(page, 'kit', 'Room')
  const picture = await game.screenshot({ tick: 30 })
  expect(picture.equals(await game.screenshot({ tick: 31 }))).toBe(false)
  await expect(game.screenshot({ tick: 30 })).rejects.toThrow('is at tick 31')

  await unmount(page)
  await rerender(page)
  await game.loaded()
  await game.step(7)
  await game.evaluate((engine) => engine.pause())
  expect(picture.equals(await game.screenshot({ tick: 30 }))).toBe(true)
})

test('a blank canvas fails a screenshot even under text', async ({ page }) => {
  const game = await openFixture(page, 'kit', 'EmptyUnderText')
  await expect(game.screenshot()).rejects.toThrow('blank')
  expect((await game.screenshot({ allowBlank: true })).length).toBeGreaterThan(0)

  await assertNoSystemFont(page)
  await page.addStyleTag({ content: 'h1 { font-family: serif }' })
  await expect(assertNoSystemFont(page)).rejects.toThrow('system font')
})

for (const blockRequests of [true, false]) {
  test.describe(() => {
    test.use({ blockRequests })

    test(`a request to another host is reported and ${blockRequests ? 'never arrives' : 'is sent, if the config says so'}`, async ({
      page,
      guards,
    }) => {
      let arrivals = 0
      const other = createServer((_, response) => response.setHeader('access-control-allow-origin', '*').end())
      await once(other.on('connection', () => arrivals++).listen(0, '127.0.0.1'), 'listening')
      const host = `127.0.0.1:${(other.address() as AddressInfo).port}`
      const reach = () => page.evaluate((url) => fetch(url).then(Boolean, () => false), `http://${host}/a`)
      try {
        await mountFixture(page, 'kit', 'Nothing')
        expect(await reach()).toBe(!blockRequests)
        await page.evaluate((url) => void new WebSocket(url), `ws://${host}/b`)
        await expect.poll(() => guards.problems).toContain(`Request to another host: ws://${host}/b`)
        expect(guards.problems).toContain(`Request to another host: http://${host}/a`)
        expect(arrivals > 0).toBe(!blockRequests)

        guards.allow(host)
        guards.allowHost(`http://${host}`)
        expect(await reach()).toBe(true)
      } finally {
        other.close().closeAllConnections()
      }
    })
  })
}

// Whether a guard fails a test can be seen only from outside it, so this runs Playwright as a user would.
test('errors, a recoloured light and a missing baseline each fail a test', async ({ page, baseURL }, testInfo) => {
  const write = (name: string, data: string | Buffer) => {
    mkdirSync(dirname(testInfo.outputPath(name)), { recursive: true })
    writeFileSync(testInfo.outputPath(name), data)
  }
  const game = await openFixture(page, 'kit', 'Room')
  write('baselines/room.png', await game.screenshot({ tick: 5 }))
  const kit = JSON.stringify(resolve('entries/playwright.js'))
  write(
    'playwright.config.ts',
    `import { gameConfig } from ${kit}\nexport default { ...gameConfig(), testDir: '.', outputDir: 'results' }`,
  )
  write(
    'user.spec.ts',
    `import { expect, openGame, test } from ${kit}
    const room = async (page, props) =>
      (await openGame(page, '${baseURL}/?fixture=kit&export=Room&props=' + encodeURIComponent(JSON.stringify(props))))
        .screenshot({ tick: 5 })
    test('same', async ({ page }) => {
      const picture = await room(page, {})
      expect(picture).toMatchSnapshot('room.png')
      expect(() => expect(picture).toMatchSnapshot('missing.png')).toThrow("doesn't exist")
    })
    test('recoloured', async ({ page }) => expect(await room(page, { color: '#ffb868' })).toMatchSnapshot('room.png'))
    test('errors', async ({ page }) => {
      const thrown = page.waitForEvent('pageerror')
      await page.setContent('<script>console.error("logged"); throw new Error("thrown")</script>')
      await thrown
    })`,
  )
  spawnSync(process.execPath, [resolve('node_modules/@playwright/test/cli.js'), 'test', '--reporter=json'], {
    cwd: testInfo.outputPath(),
    env: { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: testInfo.outputPath('report.json') },
  })
  const report = JSON.parse(readFileSync(testInfo.outputPath('report.json'), 'utf8'))
  expect(report.errors).toEqual([])
  const [same, recoloured, errors] = report.suites[0].specs.map(({ tests }) => tests[0].results[0])
  expect(same).toMatchObject({ status: 'passed', errors: [] })
  expect(recoloured).toMatchObject({ status: 'failed', error: { message: expect.stringContaining('are different') } })
  expect(errors.status).toBe('failed')
  expect(errors.error.message).toContain('Console error: logged')
  expect(errors.error.message).toContain('Uncaught error: Error: thrown')
})
