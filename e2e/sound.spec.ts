import { readdirSync, readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { launchOptions } from '../drivers/playwright/config.js'
import { readDuration } from '../src/audio/duration.js'
import { expect, openFixture, rerender, test, unmount } from './harness/index.js'
import { takeNotes } from './harness/notes.js'

interface Tap {
  contexts: AudioContext[]
  ears: AnalyserNode[]
  starts: { seconds: number; offset: number }[]
}

declare global {
  interface Window {
    tap: Tap
  }
}

const launch = launchOptions()
test.use({
  launchOptions: { ...launch, args: [...launch.args!, '--autoplay-policy=document-user-activation-required'] },
  viewport: { width: 160, height: 90 },
  // These launch options lack the config's rule against other hosts.
  blockRequests: true,
})

const TONE = { seconds: 30, hertz: 500, rate: 8000, amplitude: 0.5 }

function toneFile(): Buffer {
  const count = TONE.seconds * TONE.rate
  const file = Buffer.concat([readFileSync('stories/public/sounds/thud.wav').subarray(0, 44), Buffer.alloc(count * 2)])
  const words = { 4: file.length - 8, 24: TONE.rate, 28: TONE.rate * 2, 40: count * 2 }
  for (const [at, word] of Object.entries(words)) file.writeUInt32LE(word, Number(at))
  for (let i = 0; i < count; i++) {
    file.writeInt16LE(
      Math.round(Math.sin((2 * Math.PI * TONE.hertz * i) / TONE.rate) * TONE.amplitude * 32_767),
      44 + i * 2,
    )
  }
  return file
}

/** Puts an analyser on each side of every context's output, and notes each source that starts. */
function installTap(): void {
  const tap: Tap = (window.tap = { contexts: [], ears: [], starts: [] })
  window.AudioContext = class extends AudioContext {
    constructor() {
      super()
      const input = new GainNode(this, { channelCount: 2, channelCountMode: 'explicit' })
      const sides = input.connect(new ChannelSplitterNode(this, { numberOfOutputs: 2 }))
      tap.ears = [0, 1].map((side) => sides.connect(new AnalyserNode(this, { fftSize: 4096 }), side) as AnalyserNode)
      input.connect(this.destination)
      Object.defineProperty(this, 'destination', { value: input })
      tap.contexts.push(this)
    }
  }
  window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
    override start(when?: number, offset = 0): void {
      tap.starts.push({ seconds: Math.round(this.buffer!.duration * 10) / 10, offset })
      super.start(when, offset)
    }
  }
}

/** The amplitude on each side as a share of the tone's, the pitch, and the largest step between two samples. */
const listen = (page: Page): Promise<{ levels: number[]; hertz: number; step: number }> =>
  page.evaluate((amplitude) => {
    const waves = window.tap.ears.map((ear) => {
      const wave = new Float32Array(ear.fftSize)
      ear.getFloatTimeDomainData(wave)
      return [...wave]
    })
    const [left = []] = waves
    const rises = left.filter((value, i) => value > 0 && left[i - 1] <= 0).length
    return {
      levels: waves.map((wave) => Math.max(...wave) / amplitude),
      hertz: (rises * window.tap.contexts[0]?.sampleRate) / left.length,
      step: Math.max(...left.slice(1).map((value, i) => Math.abs(value - left[i]))),
    }
  }, TONE.amplitude)

const POLL = { intervals: [40], timeout: 10_000 }
const expectLevels = (page: Page, left: number, right = left): Promise<void> =>
  expect
    .poll(async () => (await listen(page)).levels, POLL)
    .toEqual([expect.closeTo(left, 2), expect.closeTo(right, 2)])

async function prepare(page: Page): Promise<void> {
  await page.addInitScript(installTap)
  await page.route('**/tone.wav', (route) => route.fulfill({ body: toneFile(), contentType: 'audio/wav' }))
}

test.beforeEach(({ page }) => prepare(page))

test('what is heard follows place, camera, groups, time scale and pause', async ({ page }) => {
  const game = await openFixture(page, 'sound', 'Tone', { live: true })
  await page.mouse.click(5, 5)
  await expectLevels(page, Math.SQRT1_2)
  const [far, near] = [Math.cos, Math.sin].map((law) => law((1.85 * Math.PI) / 4))
  await rerender(page, { at: [2, 0, 0] })
  await expectLevels(page, far, near)
  await game.aimAt([0, 0, 1])
  await expectLevels(page, near, far)
  await rerender(page, { at: [0, 0, 8] })
  await expectLevels(page, Math.SQRT1_2 / 4)
  await rerender(page, { at: [0, 0, 8], sound: { range: 7 } })
  await expectLevels(page, 0)

  const sound = { positional: false, group: 'music' }
  await rerender(page, {
    sound,
    groups: [{ name: 'music', volume: 0.5 }, { volume: 0.6 }, { name: 'other', volume: 0 }],
  })
  await expectLevels(page, 0.3)
  await rerender(page, { sound, groups: [{ muted: true }] })
  await expectLevels(page, 0)
  await rerender(page, { sound, timeScale: 2 })
  await expect.poll(async () => Math.abs((await listen(page)).hertz - 2 * TONE.hertz), POLL).toBeLessThan(15)
  await rerender(page, { sound, paused: true })
  await expectLevels(page, 0)
  await rerender(page, { sound: { ...sound, whilePaused: true }, paused: true })
  await expectLevels(page, 1)

  expect(await game.sounds()).toMatchObject([{ src: '/tone.wav', loop: true, playing: true }])
  await unmount(page)
  await expect.poll(() => page.evaluate(() => window.tap.contexts.map(({ state }) => state))).toEqual(['closed'])
})

test('fades go by ticks, a jump in volume does not click, and the end comes on the same tick as in Node', async ({
  page,
}) => {
  const sound = { positional: false, loop: false, time: 10, fadeIn: 1, fadeOut: 2 }
  const game = await openFixture(page, 'sound', 'Tone', { props: { sound } })
  await page.mouse.click(5, 5)
  await page.waitForFunction(() => window.tap.contexts[0]?.state === 'running')
  await game.step(15)
  await expectLevels(page, 0.25)
  const rate = await page.evaluate(() => window.tap.contexts[0].sampleRate)
  await game.step(45)
  // No step may be steeper than the tone itself is.
  for (let i = 0; i < 4; i++) {
    expect((await listen(page)).step).toBeLessThan((1.05 * TONE.amplitude * 2 * Math.PI * TONE.hertz) / rate)
  }
  await expectLevels(page, 1)
  await game.step(18 * 60)
  await expectLevels(page, 0.5)
  await game.step(59)
  expect(await takeNotes(page)).toEqual([])
  await game.step(1)
  expect(await takeNotes(page)).toEqual(['end'])
})

test('a sound that was stopped in a pause is not heard to fade after it', async ({ page }) => {
  const sound = { positional: false, fadeOut: 2 }
  const game = await openFixture(page, 'sound', 'Tone', { props: { sound } })
  await page.mouse.click(5, 5)
  await page.waitForFunction(() => window.tap.contexts[0]?.state === 'running')
  await game.step(1)
  await expectLevels(page, 1)
  await rerender(page, { sound, paused: true })
  await game.step(1)
  await rerender(page, { sound: { ...sound, playing: false }, paused: true })
  await rerender(page, { sound: { ...sound, playing: false }, paused: false })
  await game.step(30)
  expect(await game.sounds()).toMatchObject([{ playing: true }])
  expect(await page.evaluate(() => window.tap.starts)).toHaveLength(1)
  await expectLevels(page, 0)
})

test('sounds begun before a click, or in a hidden tab, join when they may, less the stale ones', async ({
  browser,
}) => {
  // The usual page has its WebSockets routed, which Playwright does with calls that count as clicks.
  const page = await browser.newPage()
  await prepare(page)
  const warnings: string[] = []
  page.on('pageerror', (error) => warnings.push(error.message))
  page.on('console', (message) => void (/audio|autoplay/i.test(message.text()) && warnings.push(message.text())))
  await page.addInitScript(() => {
    window.addEventListener(
      'footlight:engine',
      (event) => Object.assign(window, { engine: (event as CustomEvent).detail }),
      true,
    )
  })
  // Playwright's own `evaluate` counts as a click.
  const session = await page.context().newCDPSession(page)
  const peek = async (expression: string): Promise<unknown> =>
    (await session.send('Runtime.evaluate', { expression, returnByValue: true })).result.value
  await page.goto('/?fixture=sound&export=Early')
  await expect.poll(() => peek('window.engine?.time ?? 0'), { ...POLL, timeout: 60_000 }).toBeGreaterThan(1)
  expect(await peek('[navigator.userActivation.hasBeenActive, tap.contexts.length]')).toEqual([false, 0])

  await page.mouse.click(5, 5)
  const starts = (): Promise<Tap['starts']> => page.evaluate(() => window.tap.starts)
  await expect.poll(starts, POLL).toMatchObject([{ seconds: 30 }, { seconds: 1 }])
  expect((await starts())[0].offset).toBeGreaterThan(1)
  await expect.poll(async () => (await listen(page)).levels[0], POLL).toBeGreaterThan(0.5)

  // A headless tab is never hidden, so this does what a browser would: it says so, and stops the frames.
  const hide = (hidden: boolean): Promise<unknown> =>
    peek(`engine.manual = ${hidden}; tap.starts.length = 0
      Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true })
      document.dispatchEvent(new Event('visibilitychange')); engine.actor('long').voice.time`)
  const left = (await hide(true)) as number
  await expect.poll(() => peek('tap.contexts[0].state'), POLL).toBe('suspended')
  await peek('for (let i = 0; i < 5; i++) void thud.play()')
  await hide(false)
  await expect.poll(starts, POLL).toMatchObject([{ seconds: 30 }, { seconds: 1 }])
  expect((await starts())[0].offset).toBeGreaterThanOrEqual(left)
  await peek('thud.play(), 0')
  await expect.poll(async () => (await starts()).slice(2), POLL).toEqual([{ seconds: 0.3, offset: 0 }])
  expect(warnings).toEqual([])
  await page.close()
})

test('a game without sounds opens no device', async ({ page }) => {
  const game = await openFixture(page, 'sound', 'Silent')
  await page.mouse.click(5, 5)
  await game.step(2)
  expect(await page.evaluate(() => window.tap.contexts.length)).toBe(0)
})

test('a file that cannot be decoded is an error with its URL', async ({ page, guards }) => {
  guards.allow('Could not load the sound')
  await page.route('**/bad.ogg', (route) => route.fulfill({ body: 'not a sound', contentType: 'audio/ogg' }))
  const game = await openFixture(page, 'sound', 'Tone', { props: { sound: { src: '/bad.ogg' } } })
  await game.step(2)
  expect(await game.evaluate(({ log }) => log.entries.map(({ message }) => message))).toEqual([
    expect.stringContaining('"/bad.ogg": this browser cannot decode it'),
  ])
})

test('lengths read from the headers of real Ogg files agree with the decoder', async ({ page }) => {
  const corpus = process.env.FOOTLIGHT_CORPUS
  test.skip(!corpus, 'needs FOOTLIGHT_CORPUS')
  const names = readdirSync(`${corpus}/art/sounds`).filter((name) => name.endsWith('.ogg'))
  expect(names).not.toEqual([])
  for (const name of names) {
    const bytes = new Uint8Array(readFileSync(`${corpus}/art/sounds/${name}`))
    const decoded = await page.evaluate(
      async (data) => {
        const buffer = await new OfflineAudioContext(1, 1, 48_000).decodeAudioData(new Uint8Array(data).buffer)
        return buffer.duration
      },
      [...bytes],
    )
    expect(readDuration(bytes.buffer), name).toBeCloseTo(decoded, 2)
  }
})
