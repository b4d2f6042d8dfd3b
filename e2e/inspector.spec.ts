import { readFile } from 'node:fs/promises'
import type { Locator, Page } from '@playwright/test'
import { scoped } from '../editor/ui/theme.js'
import { expect, mountFixture, openFixture, rerender, test } from './harness/index.js'

test.use({ viewport: { width: 800, height: 560 }, pixels: false })

const panelOf = (page: Page): Locator => page.getByRole('complementary', { name: 'Inspector' })

function controlsOf(page: Page) {
  const panel = panelOf(page)
  const named = (role: Parameters<Locator['getByRole']>[0]) => (name: string | RegExp) =>
    panel.getByRole(role, { name, exact: true })
  // Nothing here moves, and waiting to see that would cost two frames for each click.
  const click = (target: Locator): Promise<void> => target.click({ force: true })
  return {
    panel,
    click,
    row: named('treeitem'),
    toggle: named('switch'),
    press: (name: string | RegExp) => click(named('button')(name)),
    choose: (name: string) => click(panel.getByRole('menu').getByText(name, { exact: true })),
    open: (name: string) => click(panel.getByRole('tab', { name })),
    download: async (start: () => Promise<void>): Promise<string> => {
      const [file] = await Promise.all([page.waitForEvent('download'), start()])
      return readFile(await file.path(), 'utf8')
    },
  }
}

test('the inspector finds a leak and a slow task, and explains and drives the game', async ({ page }) => {
  const game = await openFixture(page, 'inspector', 'Room', { props: { cellar: true } })
  const { panel, click, row, toggle, press, choose, open, download } = controlsOf(page)
  const position = async () => (await game.actor('player')).position
  await game.step(2)

  await test.step('it opens on the tree, beside the game, and keeps its keys and clicks', async () => {
    await expect(panel.getByRole('toolbar', { name: 'Counts' })).toContainText('4 actors1 light0 bones')
    await expect(game.canvas).toHaveCSS('width', '360px')
    const before = await position()
    await click(row('loner'))
    await expect(panel.getByRole('region', { name: 'Details' })).toContainText('It has batch={false}')
    await page.keyboard.down('ArrowUp')
    await page.keyboard.down('KeyW')
    await game.step(2)
    await page.keyboard.up('KeyW')
    await page.keyboard.up('ArrowUp')
    await expect(panel.getByRole('region', { name: 'Details' })).toContainText(/chest.*It shares its draw calls/)
    expect(await position()).toEqual(before)
    expect(await game.evaluate((engine) => [!!engine.heaps.get('overlays'), document.pointerLockElement])).toEqual([
      true,
      null,
    ])
    await panel.getByRole('searchbox').fill('LOOT')
    await expect(panel.getByRole('treeitem')).toHaveText([/shelf/, /chest/])
  })

  await test.step('the slow task is named, and suspending it works', async () => {
    await open('Tasks')
    await expect(panel.getByRole('note')).toContainText('pondering is slow')
    await press('Slowest first')
    await expect(panel.getByRole('rowheader').first()).toHaveText('pondering')
    await click(toggle('Run pondering'))
    await expect(panel.getByRole('rowheader').first()).toHaveText('ponderingsuspended')
    expect(await game.evaluate(({ tasks }) => tasks.list().find(({ name }) => name === 'pondering')?.state)).toBe(
      'suspended',
    )
  })

  await test.step('the frame has its counts and culprits', async () => {
    await open('Frame')
    await expect(panel).toContainText(`Draw calls${(await game.stats()).drawCalls}Triangles36`)
    await expect(panel.getByRole('region', { name: 'Worst frames' })).toContainText('pondering')
    await press('loner')
    await expect(row('loner')).toHaveAttribute('aria-selected', 'true')
    // The link that had the focus has gone with its tab.
    const before = await position()
    await page.keyboard.down('KeyS')
    await game.step(2)
    await page.keyboard.up('KeyS')
    expect(await position()).toEqual(before)
  })

  await test.step('the leak shows once its level has gone', async () => {
    await open('Memory')
    await expect(panel).toContainText('Nothing is alive from an unloaded level')
    await rerender(page, { cellar: false })
    const leaks = panel.getByRole('region', { name: 'Alive from unloaded levels' })
    await expect(leaks).toContainText('hoard buffer 2.5 MBFrom cellar, unloaded at tick 6.')
    await panel.getByRole('searchbox').fill('hoard')
    await expect(panel.getByRole('treeitem').last()).toHaveText('hoardbuffer2.5 MB')
  })

  await test.step('the log is text, and it and the report download', async () => {
    await open('Log')
    await expect(panel.getByRole('log')).toContainText('The <b>door</b> is ajar')
    await press(/^Debug/)
    await expect(panel.getByRole('log')).not.toContainText('ajar')
    expect(await download(() => press('Download the log'))).toContain('DEBUG tick 0: The <b>door</b> is ajar\n')
    await press('Report')
    expect(await download(() => choose('Download as JSON'))).toContain('"pondering"')
  })

  await test.step('a downloaded recording opens and scrubs', async () => {
    await open('Replay')
    await press('Record')
    await expect(panel).toContainText('0 ticks recorded')
    await game.hold('forward', { ticks: 3 })
    const midway = await position()
    await game.hold('forward', { ticks: 3 })
    await press('Stop')
    const buffer = Buffer.from(await download(() => press('Download')))
    await panel.locator('[type=file]').setInputFiles({ name: 'walk.json', mimeType: 'application/json', buffer })
    await expect(panel).toContainText('Every tick that has been played matches')
    await panel.getByRole('slider').fill('9')
    await expect(panel.getByRole('toolbar', { name: 'Game' })).toContainText('Tick 9')
    expect(await position()).toEqual(midway)
  })

  await test.step('the clock and overlays obey, and are let go when the inspector is removed', async () => {
    const state = () =>
      game.evaluate(({ tick, paused, timeScale, heaps }) => [tick, paused, timeScale, !!heaps.get('overlays')])
    await press('Step')
    await press('Time scale')
    await choose('0.25×')
    await open('Overlays')
    await click(toggle('Bounds'))
    expect(await state()).toEqual([10, true, 0.25, true])
    await panel.getByRole('separator', { name: 'Width' }).press('ArrowRight')
    await expect(game.canvas).toHaveCSS('width', '380px')
    await page.keyboard.press('Backquote')
    await expect(game.canvas).toBeFocused()
    await expect(game.canvas).toHaveCSS('width', '800px')
    await rerender(page, { inspector: null })
    await expect(panel).toHaveCount(0)
    expect(await state()).toEqual([10, false, 1, false])
  })
})

test('it works in an <Engine>, whose scene does not hear its clicks', async ({ page }) => {
  await openFixture(page, 'inspector', 'InCanvas')
  const { panel, click, row } = controlsOf(page)
  await click(row('marker'))
  await expect(panel.getByRole('region', { name: 'Details' })).toContainText('marker')
})

test('among two games the key goes to the one that was clicked, and an inspector that moves stays docked', async ({
  page,
}) => {
  await mountFixture(page, 'inspector', 'Pair')
  const [first, second] = [0, 1].map((index) => page.locator('canvas').nth(index))
  await expect(page.getByRole('tree')).toHaveCount(2)
  await page.mouse.click(410, 100)
  await page.keyboard.press('Backquote')
  await expect(second).toHaveCSS('width', '400px')
  await expect(first).toHaveCSS('width', '80px')
  await rerender(page, { inHud: true })
  await expect(second).toHaveCSS('width', '80px')
  await expect(page.getByRole('tree')).toHaveCount(2)
  await expect(first).toHaveCSS('width', '80px')
})

test('a tool’s rules reach the same elements as they would in a @scope that stops at games', async ({ page }) => {
  const parts = '<p class="a"><b></b><input></p><i></i>'
  const tool = (inside = '') => `<div class="fl-root">${parts}${inside}</div>`
  const game = (inside: string) => `<div class="a" data-footlight>${parts}${inside}</div>`
  const css = `&.fl-root { order: 1 } .a, :where(b, i) { order: 2; > input { order: 3 } &::after { order: 4 } }
    @media (width > 0px) { i { order: 5 } }`
  const reached = async (style: string) => {
    await page.setContent(`<style>${style}</style>${parts}${game(tool())}${tool(game(tool()))}`)
    return page
      .locator('body *')
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).order + getComputedStyle(each, '::after').order))
  }
  const native = await reached(`@scope (.fl-root) to ([data-footlight]) { :scope {${css}} }`)
  expect(new Set(native)).toEqual(new Set(['00', '10', '24', '30', '54']))
  expect(await reached(scoped(css))).toEqual(native)
})
