import { expect, openFixture, test } from './harness/index.js'

test.use({ pixels: false })

test('a slot outlasts the page, and loads into a new game', async ({ page }) => {
  const click = (name: string) => page.getByRole('button', { name }).click()
  const first = await openFixture(page, 'slots', 'Menu')
  await first.step(7)
  await click('Save')
  await expect(page.locator('output')).toHaveText('The hall')

  const second = await openFixture(page, 'slots', 'Menu')
  await expect(page.locator('output')).toHaveText('The hall')
  await click('Load')
  await expect.poll(async () => (await second.actor('cart')).position.x).toBe(7)
  await click('Remove')
  await expect(page.locator('output')).toHaveText('No saves')
})
