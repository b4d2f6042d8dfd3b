import { serve } from '../drivers/playwright/stories.js'
import { expect, openGame, test } from '../entries/playwright.js'

let site: Awaited<ReturnType<typeof serve>>
let entries: { id: string; type: string; importPath: string }[]

test.beforeAll(async () => {
  site = await serve(process.env.FOOTLIGHT_STORYBOOK ?? 'storybook-static')
  entries = Object.values((await (await fetch(`${site.origin}/index.json`)).json()).entries)
})
test.afterAll(() => site.close())

function urlOf(type: string, file: string) {
  const entry = entries.find((other) => other.type === type && other.importPath.endsWith(`/${file}.stories.tsx`))
  return `${site.origin}/iframe.html?viewMode=${type}&id=${entry?.id}`
}

test('the game comes first', () => {
  expect(entries.find(({ type }) => type === 'story')?.id).toBe('samples-heist--play')
})

test('a story can be paused, stepped and slowed', async ({ page }) => {
  const game = await openGame(page, urlOf('story', 'light'), { live: true })
  await page.getByRole('button', { name: 'Pause' }).click()
  const pausedAt = await game.tick()
  await page.getByRole('button', { name: 'Step' }).click()
  await page.getByLabel('Time scale').selectOption('0.5')
  await expect(page.getByRole('group', { name: 'Game time' })).toContainText(`tick ${pausedAt + 1}`)
  expect(await game.evaluate(({ tick, timeScale }) => [tick, timeScale])).toEqual([pausedAt + 1, 0.5])
  await page.getByRole('button', { name: 'Resume' }).click()
  await expect.poll(() => game.tick()).toBeGreaterThan(pausedAt + 1)
})

test('a docs page lists inherited props with their comments, and runs only the stories in view', async ({ page }) => {
  await openGame(page, urlOf('docs', 'light'))
  const row = page.getByRole('row').filter({ has: page.getByRole('cell', { name: 'visible', exact: true }) })
  await expect(row).toContainText('Whether it and its children are shown.')
  await expect(row.getByRole('cell').nth(2)).toHaveText('true')
  expect(await page.locator('.story-frame').count()).toBeGreaterThan(2)
  await expect(page.locator('canvas')).toHaveCount(1)
})
