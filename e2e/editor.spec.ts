import { existsSync } from 'node:fs'
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { serveEditor } from '../drivers/edit/serve-editor.js'
import { findGame, openGame, type PageGame } from '../entries/playwright.js'
import type { Shot } from './fixtures/editor.js'
import { test as base, expect, openFixture } from './harness/index.js'
import { countPixels, differing, draw } from './harness/pixels.js'

/** The server of `footlight edit`, on a folder that has no level yet. */
const test = base.extend<{ project: { url: string; file: string } }>({
  project: async ({ guards }, run) => {
    const cwd = await mkdtemp(join(tmpdir(), 'footlight-editor-'))
    const server = await serveEditor({ level: 'room.xml', cwd, port: 0 })
    guards.allowHost(server.url)
    await run({ url: server.url, file: join(cwd, 'room.xml') })
    await server.close()
    await rm(cwd, { recursive: true })
  },
})

test.use({ viewport: { width: 860, height: 440 } })

/** Where a point of the level is on the page. */
function onPage(game: PageGame, point: number[]): Promise<[number, number]> {
  return game.evaluate(({ camera, renderer }, given): [number, number] => {
    const { x, y } = camera.position.clone().fromArray(given).project(camera)
    const { left, top, width, height } = renderer!.domElement.getBoundingClientRect()
    return [left + ((1 + x) * width) / 2, top + ((1 - y) * height) / 2]
  }, point)
}

async function drag(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...from)
  await page.mouse.down()
  await page.mouse.move(...to, { steps: 2 })
  await page.mouse.up()
}

const shotOf = (game: PageGame): Promise<Shot> =>
  game.evaluate(({ camera, renderer }) => ({
    width: renderer!.domElement.width,
    height: renderer!.domElement.height,
    fov: 'fov' in camera ? (camera.fov as number) : 0,
    position: camera.position.toArray(),
    quaternion: camera.quaternion.toArray(),
  }))

test('a room is built, played, undone, reloaded and saved, and <Level> draws it as the editor did', async ({
  page,
  project,
}) => {
  const { keyboard } = page
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const field = (name: string) => page.getByRole('textbox', { name, exact: true })
  const rows = page.getByRole('treeitem')
  const editor = await openGame(page, project.url)
  const add = async (name: string): Promise<void> => {
    await keyboard.press('Shift+A')
    await keyboard.insertText(name)
    await keyboard.press('Enter')
  }
  const type = async (name: string, text: string): Promise<void> => {
    await field(name).click()
    await keyboard.insertText(text)
    await keyboard.press('Enter')
  }

  await test.step('build', async () => {
    await button('Add Floor').click()
    await add('crate')
    const { x, y, z } = (await editor.actor('crate')).position
    const [middle, along] = await Promise.all([onPage(editor, [x, y, z]), onPage(editor, [x + 1, y, z])])
    const metre = [along[0] - middle[0], along[1] - middle[1]]
    const arrow = 36 / Math.hypot(...metre)
    const at = (metres: number): [number, number] => [middle[0] + metre[0] * metres, middle[1] + metre[1] * metres]
    await drag(page, at(arrow), at(arrow - 2))
    const moved = (await editor.actor('crate')).position
    expect([moved.y, moved.z, Math.abs(moved.x % 0.25)]).toEqual([y, z, 0])
    expect(moved.x).toBeLessThan(x - 1)
    await expect(field('position x')).toHaveValue(String(moved.x))
    await type('position y', '2')

    await add('torch')
    const scrubbed = (await field('position z').boundingBox())!
    await drag(page, [scrubbed.x + 20, scrubbed.y + 8], [scrubbed.x + 20 - 120, scrubbed.y + 8])
    await expect(field('position z')).toHaveValue('-2')
    await add('fire')
    await expect(rows).toHaveText([/floor/, /crate/, /torch/, /fire/])
  })

  await test.step('play and stop', async () => {
    await button('Play').click()
    const game = await findGame(page, { index: 1 })
    const before = (await game.actor('player')).position
    await keyboard.down('KeyW')
    await keyboard.press('Delete')
    await game.step(60)
    await keyboard.up('KeyW')
    expect((await game.actor('crate')).position.y).toBeCloseTo(0.45, 1)
    expect((await game.actor('player')).position.z).toBeLessThan(before.z - 1)
    await keyboard.press('ControlOrMeta+P')
    await expect(game.canvas).toHaveCount(0)
    expect((await editor.actor('crate')).position.y).toBe(2)
  })

  await test.step('undo and redo', async () => {
    // The fire, the scrub, the torch, the height, the gizmo's drag, the crate and the floor.
    for (let i = 0; i < 7; i++) await keyboard.press('ControlOrMeta+Z')
    await expect(rows).toHaveCount(0)
    await expect(button('Undo')).toBeDisabled()
    for (let i = 0; i < 7; i++) await keyboard.press(i % 2 ? 'ControlOrMeta+Y' : 'ControlOrMeta+Shift+Z')
    await expect(rows).toHaveCount(4)
  })

  await test.step('reload and save', async () => {
    await page.reload()
    await button('Keep them').click()
    await editor.loaded()
    expect(existsSync(project.file)).toBe(false)
    await rows.filter({ hasText: 'crate' }).click()
    await field('position y').click()
    await keyboard.insertText('0.45')
    await keyboard.press('ControlOrMeta+S')
    await expect(page.getByRole('status')).toHaveText('Saved room.xml.')
    expect(await readFile(project.file, 'utf8')).toMatch(/name="crate".* position="\S+ 0.45 /)
    await keyboard.press('Escape')
  })

  await keyboard.press('G')
  await expect(button('Game view')).toHaveAttribute('aria-pressed', 'true')
  const [edited, shot] = [await draw(editor), await shotOf(editor)]
  const saved = await readFile(project.file)
  await page.route('**/room.xml', (route) => route.fulfill({ body: saved, contentType: 'text/xml' }))
  const played = await draw(await openFixture(page, 'editor', 'Saved', { props: shot }))
  expect(
    countPixels(played, (r, _g, b) => r > 60 && r > b + 20),
    'firelit pixels',
  ).toBeGreaterThan(5000)
  expect(
    countPixels(played, (r, g) => r > 240 && g > 160),
    'flame',
  ).toBeGreaterThan(20)
  expect([played.width, played.height]).toEqual([edited.width, edited.height])
  expect(differing(edited, played)).toBe(0)
})
