// Builds one story file and saves its stories' pictures, without touching the baselines.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { parseArgs } from 'node:util'
import { chromium } from '@playwright/test'
import { importTs } from './import-ts.js'
import { binOf } from './run.js'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    tick: { type: 'string' },
    size: { type: 'string', default: '640x360' },
    out: { type: 'string', default: 'test-results/shots' },
  },
})
const [file, filter = ''] = positionals
if (!file) {
  console.error('Usage: npm run shot -- STORY_FILE [PART_OF_ID] [--tick N] [--size 640x360] [--out FOLDER]')
  process.exit(2)
}

const { launchOptions } = await importTs('drivers/playwright/config.ts')
const { captureStory, serve } = await importTs('drivers/playwright/stories.ts')
const built = mkdtempSync(join(tmpdir(), 'footlight-shot-'))
process.on('exit', () => rmSync(built, { recursive: true, force: true }))
execFileSync(
  process.execPath,
  [binOf('storybook'), 'build', '--test', '--preview-only', '--loglevel', 'warn', '-o', built],
  { stdio: 'inherit', env: { ...process.env, FOOTLIGHT_STORIES: relative('.', file) } },
)

const { entries } = JSON.parse(readFileSync(join(built, 'index.json'), 'utf8'))
const stories = Object.values(entries).filter(({ id, type }) => type === 'story' && id.includes(filter))
if (stories.length === 0) {
  console.error(`No story id contains "${filter}". ${file} has: ${Object.keys(entries).join(', ')}`)
  process.exit(1)
}

const [width, height] = values.size.split('x').map(Number)
const site = await serve(built)
const browser = await chromium.launch(launchOptions())
mkdirSync(values.out, { recursive: true })
for (const { id } of stories) {
  const page = await browser.newPage({ viewport: { width, height } })
  page.on('pageerror', (error) => console.error(`${id}: ${error.stack}`))
  page.on('console', (line) => ['error', 'warning'].includes(line.type()) && console.error(`${id}: ${line.text()}`))
  const path = join(values.out, `${id}.png`)
  try {
    writeFileSync(path, await captureStory(page, site.origin, id, { tick: values.tick && Number(values.tick) }))
  } catch (error) {
    console.error(`${id}: ${error.message}`)
    await page.screenshot({ path })
    process.exitCode = 1
  }
  console.log(path)
  await page.close()
}
await browser.close()
site.close()
