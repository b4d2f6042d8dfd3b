import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { findGame, openGame } from '../drivers/playwright/open-game.js'
import { HOME, pack, run, TARBALL, withServer } from './app.js'

const FOLDER = join(HOME, 'tutorial')
const GAME = join(FOLDER, 'my-game')

const TEXT = readFileSync(join(import.meta.dirname, '../docs/tutorial.md'), 'utf8')
/** The lines of each block of code that is still to be followed. */
const blocks = [...TEXT.matchAll(/^```\w+\n([^]*?)\n```/gm)].map(([, code]) => code.split('\n'))
const next = (): string[] => blocks.shift()!

const shell = (lines: string[], cwd = GAME): Promise<string> =>
  run(['sh', '-ec', lines.join('\n')], cwd, { NO_COLOR: '1', FORCE_COLOR: '0' })

function replaceIn(file: string, before: string, after: string): void {
  const text = readFileSync(join(GAME, file), 'utf8')
  expect(text).toContain(before)
  writeFileSync(join(GAME, file), text.replace(before, after))
}

function patch(file: string, diff: string[]): void {
  const unmarked = (lines: string[]): string => lines.map((line) => line.slice(1)).join('\n')
  replaceIn(file, unmarked(diff.filter((line) => !line.startsWith('+'))), unmarked(diff))
}

test('the tutorial does what it says, when it is followed word for word in an empty folder', async ({ page }) => {
  if (!process.env.FOOTLIGHT_REUSE_INSTALL) await pack()
  rmSync(FOLDER, { recursive: true, force: true })
  mkdirSync(FOLDER)
  cpSync(TARBALL, join(FOLDER, /`(footlight-[\d.]+\.tgz)`/.exec(TEXT)![1]))

  const creation = next()
  await shell(creation.slice(0, -1), FOLDER)
  await withServer(creation.at(-1)!.split(' '), GAME, async (origin) => {
    await openGame(page, origin)
    expect(await shell(next())).toMatch(/Tests +1 passed[^]*^ +1 passed/m)

    writeFileSync(join(GAME, 'src/Shade.tsx'), next().join('\n'))
    patch('src/Scene.tsx', next())
    patch('src/Scene.tsx', next())
    await expect(async () => void (await (await findGame(page)).actor('shade'))).toPass()
  })

  appendFileSync(join(GAME, 'src/Scene.test.tsx'), `\n${next().join('\n')}\n`)
  const play = next()
  expect(await shell(play)).toMatch(/Tests +2 passed/)
  replaceIn('src/Shade.tsx', 'SPEED = 1.2', 'SPEED = 6')
  await expect(shell(play)).rejects.toThrow(/FAIL.*\bwins?\b/)
  replaceIn('src/Shade.tsx', 'SPEED = 6', 'SPEED = 1.2')

  await expect(shell(next())).rejects.toThrow(/-actual\.png[^]*-diff\.png/)
  await shell(next())

  const [build, preview] = next()
  await shell([build])
  await withServer(preview.split(' '), GAME, async (origin) => {
    const game = await openGame(page, origin)
    await game.step(60)
    expect((await game.actor('shade')).position.z).toBeCloseTo(-10 + 1.2, 1)
  })
  expect(blocks).toEqual([])
})
