import { useStore } from '@react-three/fiber'
import { Actor, Light, useRandom, useTick } from 'footlight'
import { useRef } from 'react'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { AdaptiveResolution } from '../src/render/adaptive-resolution.js'
import { readQuality } from '../src/render/quality.js'
import { logged, play } from './play.js'

const FRAME = 1 / 60

/** Plays on a pretended device, and gives each change of scale as [second, scale]. */
function changes(seconds, frameTime) {
  const resolution = new AdaptiveResolution()
  const found = []
  for (let now = 0, frame = 0; now < seconds; frame++) {
    const { scale } = resolution
    const time = Math.min(0.1, Math.max(FRAME, frameTime(scale ** 2, now, frame)))
    resolution.add(time, FRAME)
    now += time
    if (resolution.scale !== scale) found.push([now, resolution.scale])
  }
  return found
}
const scales = (found) => found.map(([, scale]) => scale)

describe('the adaptive resolution', () => {
  test('stays whole through hitches, a slow second, and frames that are only just late', () => {
    expect(changes(60, (_, __, frame) => (frame % 25 === 0 ? 1 : 0))).toEqual([])
    expect(changes(60, (_, now) => (now % 10 < 0.8 ? 0.05 : 0))).toEqual([])
    expect(changes(60, () => FRAME * 1.15)).toEqual([])
  })

  test('settles within five seconds where frames fit, and rests there', () => {
    const found = changes(3600, (pixels) => pixels * 0.037)
    expect(scales(found)).toEqual([0.85, 0.7])
    expect(found[1][0]).toBeLessThan(5)
  })

  test('tries a step that fails ever more seldom', () => {
    // The display's refresh doubles a frame that is a little late.
    const tries = changes(3600, (pixels) => (pixels > 0.5 ? 2 * FRAME : FRAME)).filter(([, scale]) => scale > 0.7)
    expect(tries.length).toBeLessThanOrEqual(6)
    expect(tries.filter(([second]) => second > 600)).toHaveLength(1)
  })

  test('comes back when the scene gets lighter, after one try that was too soon', () => {
    expect(scales(changes(70, (pixels, now) => (now < 20 ? pixels * 0.07 : 0)))).toEqual([
      0.85, 0.7, 0.6, 0.5, 0.6, 0.5, 0.6, 0.7, 0.85, 1,
    ])
  })

  test('gives the pixels back for good where they are not what is slow', () => {
    expect(scales(changes(3600, () => 1 / 30))).toEqual([0.85, 0.7, 0.6, 0.5, 1])
  })

  test('stays low on a device so slow that the clock cuts its frames short', () => {
    expect(scales(changes(600, (pixels) => pixels))).toEqual([0.85, 0.7, 0.6, 0.5])
  })
})

/** A game whose r3f store is at hand. */
async function open(quality, children?) {
  let store
  function Probe() {
    store = useStore()
    return children
  }
  const game = await play(<Probe />, { quality })
  const run = (seconds, frameRate = 20) => {
    for (let i = 0; i < seconds * frameRate; i++) game.engine.advance(1 / frameRate)
  }
  return {
    engine: game.engine,
    run,
    ask: (dpr) => store.getState().setDpr(dpr),
    dpr: () => store.getState().viewport.dpr,
  }
}

describe('the pixel ratio', () => {
  test.each([
    ['low', 1],
    ['medium', 1.5],
    ['high', 3],
    [{ preset: 'low', maxPixelRatio: 2 }, 2],
  ])('is limited by %j, and never raised', async (quality, limit) => {
    const { ask, dpr } = await open(quality)
    ask(3)
    expect(dpr()).toBeCloseTo(limit)
    ask(0.75)
    expect(dpr()).toBe(0.75)
  })

  test.each([
    ['manual', (engine) => (engine.manual = true)],
    ['loading', (engine) => engine.loading.hold()],
    ['hidden', () => vi.stubGlobal('document', { hidden: true })],
    ['driven by a test', () => vi.stubGlobal('navigator', { webdriver: true })],
  ])('does not adapt while the game is %s', async (_, begin) => {
    onTestFinished(() => void vi.unstubAllGlobals())
    const { engine, run, dpr } = await open('medium')
    engine.manual = false
    begin(engine)
    run(4)
    expect(dpr()).toBe(1)
  })

  test('falls on a slow device, and the game goes exactly as it does at high quality', async () => {
    function Wanderer() {
      const ref = useRef(null)
      const random = useRandom('steps')
      useTick(() => void (ref.current.position.x += random()))
      return <Actor ref={ref} name="wanderer" shape="box" />
    }
    const ends = []
    for (const quality of ['medium', undefined]) {
      const { engine, run, dpr } = await open(quality, <Wanderer />)
      engine.manual = false
      run(3.5)
      ends.push({ dpr: dpr(), save: await engine.save() })
    }
    expect(ends[0].dpr).toBeCloseTo(0.7)
    expect(ends[1].dpr).toBe(1)
    expect(ends[0].save).toEqual(ends[1].save)
  })
})

test.each([
  ['low', 4],
  ['medium', 16],
  ['high', 40],
  [{ shadowAtlas: 'quarter' }, 8],
  [{ maxShadows: 0 }, 0],
])('at quality %j, %i of forty lights have a shadow', async (quality, shadows) => {
  const lights = Array.from({ length: 40 }, (_, i) => <Light key={i} shadow range={4} position={[i * 10, 2, 0]} />)
  const { engine } = await play(lights, { quality })
  expect(engine.stats).toMatchObject({ lights: 40, shadows, shadowRedraws: shadows * 6 })
})

test('a bad quality is reported with its fix, and the rest of it is used', async () => {
  expect(readQuality('hihg').faults).toEqual([expect.stringMatching(/^quality is "hihg".*"high"/)])
  expect(readQuality(null)).toEqual(readQuality('high'))
  const quality = { preset: 'low', maxShadows: 1.5, adaptve: false }
  expect(readQuality(quality).settings).toEqual(readQuality('low').settings)
  const silence = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => silence.mockRestore())
  expect(logged(await play(null, { quality }))).toEqual([
    'quality.maxShadows is 1.5. Give a whole number from 0 to 128.',
    expect.stringMatching(/no option "adaptve".*"adaptive"/),
  ])
})
