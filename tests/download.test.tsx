import { Actor, Light, lightsTouching } from 'footlight'
import { createEngine } from 'footlight/core'
import { useLayoutEffect, useState } from 'react'
import { DataTexture } from 'three'
import { expect, test, vi } from 'vitest'
import { Download } from '../src/kernel/download.js'
import { Lighting } from '../src/lighting/lighting.js'
import { logged, play, quiet } from './play.js'

test('code is fetched once, when first asked for, and the game waits for it', async () => {
  const engine = createEngine()
  const fetch = vi.fn(() => Promise.resolve('code'))
  const download = new Download(engine, 'things', fetch)
  const used = vi.fn()
  expect(fetch).not.toHaveBeenCalled()
  download.request(used)
  download.request((code) => used(code))
  expect(engine.loading.pending).toBe(true)
  await engine.loaded()
  download.request(used)
  expect(used.mock.calls).toEqual([['code'], ['code'], ['code']])
  expect(fetch).toHaveBeenCalledOnce()
})

test('what is ended before its code has come never begins, and what has begun is ended once', async () => {
  const engine = createEngine()
  const download = new Download(engine, 'things', () => Promise.resolve('code'))
  const heard = []
  const use = (name) =>
    download.use(() => {
      heard.push(`begin ${name}`)
      return () => heard.push(`end ${name}`)
    })
  use('brief')()
  const end = use('lasting')
  await engine.loaded()
  end()
  end()
  expect(heard).toEqual(['begin lasting', 'end lasting'])
})

test('code that fails to come is reported once, and the game runs on', async () => {
  const { engine } = quiet({ engine: createEngine() })
  const download = new Download(engine, 'shadows', () => Promise.reject(new Error('offline')))
  for (let i = 0; i < 2; i++) {
    download.request()
    await engine.loaded()
  }
  expect(logged({ engine })).toEqual([expect.stringMatching(/shadows did not load.*offline/)])
})

test('an actor that stops reflecting before the code has come gets no mirror', async () => {
  function Pair() {
    const [reflect, setReflect] = useState(true)
    useLayoutEffect(() => setReflect(false), [])
    return (
      <>
        <Actor name="brief" shape="box" reflect={reflect} />
        <Actor name="lasting" shape="box" reflect />
      </>
    )
  }
  const { engine } = await play(<Pair />)
  expect(['brief', 'lasting'].map((name) => engine.actor(name).mirror !== null)).toEqual([false, true])
})

test('the lights that touch an actor are the same whether or not the code for flicker and slides has come', async () => {
  const slide = new DataTexture(new Uint8Array(16), 4, 1)
  const target = <Actor name="box" shape="box" size={0.1} position={[2, 0, 0]} />
  // The slide is wide, so it reaches a box that the cone of its angle would miss.
  const scene = (
    <>
      {target}
      <Light name="wide" type="projector" map={slide} angle={0.3} position={[0, 0, 3]} />
      {Array.from({ length: 4 }, (_, i) => (
        <Light key={i} name={`flame ${i}`} flicker={{ amount: 1 }} position={[2, 2, 0]} />
      ))}
    </>
  )
  async function touching(arrives) {
    const game = await play(target)
    const { extras } = game.engine.system(Lighting)
    let arrive
    if (!arrives) Object.assign(extras, { fetch: () => new Promise((resolve) => (arrive = resolve)) })
    const shown = game.rerender(scene)
    await (arrives ? shown : vi.waitUntil(() => arrive))
    expect(extras.code !== undefined).toBe(arrives)
    const names = lightsTouching(game.engine.actor('box')).map(({ name }) => name)
    arrive?.(extras.code)
    await shown
    return names
  }
  const names = await touching(true)
  expect(names).toContain('wide')
  expect(names.filter((name) => name !== 'wide')).not.toEqual(['flame 0', 'flame 1', 'flame 2', 'flame 3'])
  expect(await touching(false)).toEqual(names)
})

test('projectors that wait many frames for their code are each given a slide by one call', async () => {
  const game = await play(null)
  const lighting = game.engine.system(Lighting)
  let arrive
  Object.assign(lighting.extras, { fetch: () => new Promise((resolve) => (arrive = resolve)) })
  const loadSlides = vi.spyOn(lighting, 'loadSlides')
  const slide = new DataTexture(new Uint8Array(4), 1, 1)
  const shown = game.rerender(
    [0, 1].map((key) => <Light key={key} type="projector" map={slide} position={[0, 2, 0]} />),
  )
  await vi.waitUntil(() => arrive)
  for (let i = 0; i < 30; i++) game.engine.advance(1 / 60)
  arrive(await import('../src/lighting/light-extras.js'))
  await shown
  await game.step(1)
  expect(loadSlides).toHaveBeenCalledOnce()
  expect(game.engine.stats.lights).toBe(2)
})
