import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from '@playwright/test'
import sirv from 'sirv'
import { importTs } from '../../scripts/import-ts.js'
import { buildContenders } from './build.mjs'
import { weigh } from './download.mjs'
import { BENCH, RESULTS } from './prepare.mjs'
import { traceFrames } from './thread-time.mjs'

const PAGE = '<!doctype html><body style="margin:0"><div id="host" style="width:640px;height:360px"></div>'
/** An isolated page gets a clock 20 times finer. */
const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }
const FLAGS = ['--enable-unsafe-swiftshader', '--enable-precise-memory-info', '--js-flags=--expose-gc']

const entryName = (scene, { file }) => `${scene.suite}/${file.replace(/\.\w+$/, '')}`

/** Builds the scenes' contenders and returns what takes samples of them, each in a fresh browser or Node process. */
export async function createSampler(scenes, { software }) {
  const folder = await mkdtemp(join(tmpdir(), 'footlight-bench-'))
  const entries = { browser: { measure: join(BENCH, 'harness/measure.mjs') }, node: {} }
  for (const scene of scenes.filter(({ download }) => !download)) {
    for (const contender of scene.contenders) {
      const source = join(BENCH, 'contenders', scene.suite, contender.file)
      entries[scene.node ? 'node' : 'browser'][entryName(scene, contender)] = source
    }
  }
  await buildContenders(entries.browser, join(folder, 'browser'), { node: false })
  await buildContenders(entries.node, join(folder, 'node'), { node: true })

  const files = sirv(join(folder, 'browser'))
  /** The files of the scene that is being sampled. A blob URL would do, but each fetch of one lengthens the next full collection. */
  let own
  const server = createServer((request, response) => {
    if (own?.has(request.url)) response.end(own.get(request.url))
    else files(request, response, () => response.writeHead(200, { 'Content-Type': 'text/html', ...ISOLATED }).end(PAGE))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const executablePath = (await importTs('drivers/playwright/find-chromium.ts')).findChromium()
  const args = [...FLAGS, software ? '--use-angle=swiftshader' : '--enable-gpu']

  async function inBrowser(entry, settings, pass) {
    const { journey, frames } = settings
    const browser = await chromium.launch({ executablePath, args })
    try {
      const page = await browser.newPage({ viewport: { width: 640, height: 360 } })
      const errors = []
      page.on('pageerror', (error) => errors.push(error.message))
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
      await page.goto(`http://127.0.0.1:${server.address().port}/`)
      if (pass) await page.exposeFunction('pass', pass)
      const threadTimes = journey && (await traceFrames(browser))
      const result = await page.evaluate(
        async (job) => {
          const [{ measure }, contender] = await Promise.all([import('/measure.mjs'), import(`/${job.entry}.mjs`)])
          return measure(contender.default, job.settings, document.getElementById('host'), globalThis.pass)
        },
        { entry, settings },
      )
      if (errors.length > 0)
        throw new Error(`${entry} reported errors, so its time means nothing:\n${errors.join('\n')}`)
      return threadTimes ? { ...result, ...(await threadTimes(frames)) } : result
    } finally {
      await browser.close()
    }
  }

  function inNode(entry, settings, pass) {
    const url = pathToFileURL(join(folder, 'node', `${entry}.mjs`)).href
    return new Promise((resolve, reject) => {
      const job = [url, JSON.stringify({ ...settings, passes: !!pass })]
      const child = fork(join(BENCH, 'harness/node-sample.mjs'), job, { execArgv: ['--expose-gc'] })
        .on('message', (message) => (message === 'pass' ? void pass().then(() => child.send('go')) : resolve(message)))
        .once('close', (code) => reject(new Error(`${entry} ended with code ${code} before it gave a result.`)))
    })
  }

  return {
    async sample(scene, contender, pass) {
      if (scene.download) return weigh(join(BENCH, 'contenders', scene.suite, contender.file))
      const { frames, warmUp, journey, paced } = { ...scene, ...contender }
      const settings = { frames, warmUp, journey, paced, params: { ...scene.params, ...contender.params } }
      own = scene.files?.()
      const run = scene.node ? inNode : inBrowser
      const { picture, ...sample } = await run(entryName(scene, contender), settings, pass)
      if (picture) {
        const name = `${scene.id}-${contender.name}`.replace(/\W+/g, '-').toLowerCase()
        await writeFile(join(RESULTS, `${name}.png`), picture.split(',')[1], 'base64')
      }
      return sample
    },
    async close() {
      server.close()
      await rm(folder, { recursive: true })
    },
  }
}
