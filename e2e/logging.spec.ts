import { readFileSync } from 'node:fs'
import { expect, openFixture, rerender, test, unmount } from './harness/index.js'

test.use({ viewport: { width: 640, height: 400 } })

test('a page has the box, the title, the downloads, compile times and a track of phases', async ({ page, guards }) => {
  guards.allow(/far end|Lost <b>|Broken/)
  const game = await openFixture(page, 'logging', 'Logged')
  const title = await page.title()
  const download = async (name: string) => {
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()])
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') }
  }

  await game.step()
  await rerender(page, { late: true })
  await game.step()
  const { compiles } = JSON.parse((await download('Report')).text)
  const named = (material: string) => compiles.find((each) => each.material === material)
  expect(compiles).toHaveLength((await game.stats()).programs)
  expect(named('plaster')).toMatchObject({ object: 'wall', inDraw: false, tick: 0 })
  expect(named('MeshNormalMaterial')).toMatchObject({ inDraw: true, tick: 2 })

  const observed = await game.evaluate((engine) => {
    const observer = new PerformanceObserver(() => {})
    observer.observe({ type: 'measure' })
    const now = performance.now.bind(performance)
    let spent = 0
    performance.now = () => now() + spent
    engine.tasks.add({ name: 'slow', tick: () => (spent += 5) })
    engine.step()
    const spans = observer.takeRecords().map((span) => `${span['detail']?.devtools?.track} ${span.name}`)
    return { spans, kept: performance.getEntriesByName('▸ slow').length }
  })
  expect(observed).toEqual({ spans: expect.arrayContaining(['Footlight ▸ slow', 'Footlight ▸ tick']), kept: 0 })

  await game.evaluate(({ log }) => [1, 2].forEach(() => log.error('Lost <b>key</b>')))
  await expect(page.getByRole('alert')).toContainText('×2Lost <b>key</b>')
  expect(await page.title()).toContain('✖ (2) Lost <b>key</b>')
  expect(await download('Log')).toEqual({ name: 'game.log', text: expect.stringContaining('ERROR tick 3: Lost <b>') })
  await page.getByRole('button', { name: 'Dismiss' }).click()
  await expect(page.getByRole('alert')).toHaveCount(0)
  expect(await page.evaluate(() => document.pointerLockElement)).toBeNull()

  await rerender(page, { broken: true })
  await expect(page.getByRole('alert')).toContainText('The bridge has no far end')
  await unmount(page)
  await expect(page.getByRole('alert')).toHaveCount(0)
  expect(await page.title()).toBe(title)
})
