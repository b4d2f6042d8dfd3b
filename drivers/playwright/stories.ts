import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { resolve } from 'node:path'
import { expect, type Page } from '@playwright/test'
import sirv from 'sirv'
import { tolerance } from './config.js'
import { assertNoSystemFont } from './fonts.js'
import { assertNoProblems, test as guardedTest, type Guards } from './guards.js'
import { findGame, findGames, openPage } from './open-game.js'

const DEFAULT_TICK = 60

/** A story's `parameters.footlight`. */
export interface StoryParameters {
  /** The tick at which the screenshot is taken. Default 60. */
  tick?: number
  /** The size of the page in the screenshot, in pixels. Default: that of the Playwright config. */
  viewport?: { width: number; height: number }
  /** Which keys the story takes, as a line of text to show with it. */
  keys?: string
  /** Parts of the error messages that the story provokes on purpose. */
  allowErrors?: string[]
}

interface StoryIndex {
  entries: Record<string, { id: string; type: string; tags?: string[] }>
}

interface PreviewWindow {
  __STORYBOOK_PREVIEW__?: { currentRender?: { story?: { parameters: { footlight?: StoryParameters } } } }
}

/** Runs in the page: falsy until Storybook has either prepared the story or given up on it. */
function storyState(): { parameters?: StoryParameters; error?: string } | undefined {
  if (document.body.matches('.sb-show-errordisplay, .sb-show-nopreview')) return { error: document.body.innerText }
  const story = (window as PreviewWindow).__STORYBOOK_PREVIEW__?.currentRender?.story
  return story && { parameters: story.parameters.footlight }
}

/** Runs in the page. Storybook's spinner would have the page composited 60 times a second while the story loads. */
function stopSpinner(): void {
  const sheet = new CSSStyleSheet()
  sheet.replaceSync('.sb-loader { animation: none !important }')
  document.adoptedStyleSheets.push(sheet)
}

async function openStory(page: Page, origin: string, id: string): Promise<StoryParameters> {
  await openPage(page, `${origin}/iframe.html?viewMode=story&id=${id}`)
  const state = await (await page.waitForFunction(storyState, undefined, { timeout: 0 })).jsonValue()
  if (state?.error !== undefined) throw new Error(`The story "${id}" did not render:\n${state.error}`)
  return state?.parameters ?? {}
}

/** Opens a story of the Storybook at `origin`, steps all of its games to the story's tick, and captures the page. */
export async function captureStory(
  page: Page,
  origin: string,
  id: string,
  { tick, guards }: { tick?: number; guards?: Guards } = {},
): Promise<Buffer> {
  await page.addInitScript(stopSpinner)
  const parameters = await openStory(page, origin, id)
  if (parameters.viewport) {
    // Opened again, because a page may lay itself out once, for the size that it starts at.
    await page.setViewportSize(parameters.viewport)
    await openStory(page, origin, id)
  }
  for (const pattern of parameters.allowErrors ?? []) guards?.allow(pattern)
  const at = tick ?? parameters.tick ?? DEFAULT_TICK

  const first = await findGame(page)
  for (const other of (await findGames(page)).slice(1)) await other.screenshot({ tick: at })
  const picture = await first.screenshot({ tick: at, wholePage: true })
  await assertNoSystemFont(page)
  return picture
}

/** Serves a folder on a free loopback port. A page may keep what it fetched, so the files must not change meanwhile. */
export async function serve(folder: string): Promise<{ origin: string; close(): void }> {
  const files = sirv(folder, {
    dev: true,
    setHeaders: (response) => response.setHeader('Cache-Control', 'max-age=3600'),
  })
  const server = createServer(files).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  }
}

/**
 * Declares one screenshot test for each story of a built Storybook, save those tagged `no-screenshot`.
 * `storybook` is the folder that `storybook build` wrote, from the working directory. `test` is the kit's, or one that extends it.
 */
export function testStories({
  storybook = 'storybook-static',
  test = guardedTest,
}: { storybook?: string; test?: typeof guardedTest } = {}): void {
  const index = resolve(storybook, 'index.json')
  const { entries }: StoryIndex = existsSync(index) ? JSON.parse(readFileSync(index, 'utf8')) : { entries: {} }
  const stories = Object.values(entries).filter(
    ({ type, tags }) => type === 'story' && !tags?.includes('no-screenshot'),
  )

  test.describe('stories', () => {
    test.describe.configure({ mode: 'parallel' })
    // With a beforeAll, Playwright would deal each worker its whole share at once, and one would finish early.
    let site: ReturnType<typeof serve> | undefined

    if (stories.length === 0) {
      test('the built Storybook has stories', () => {
        throw new Error(`No stories in ${index}. Run "storybook build" first.`)
      })
    }

    for (const { id } of stories) {
      test(id, async ({ page, guards }) => {
        const { origin } = await (site ??= serve(storybook))
        const picture = await captureStory(page, origin, id, { guards })
        // Before the comparison, so that a broken story never becomes a baseline.
        assertNoProblems(guards)
        expect(picture).toMatchSnapshot(['stories', `${id}.png`], tolerance)
      })
    }
  })
}
