import { Actor } from 'footlight'
import { createEngine } from 'footlight/core'
import { useLayoutEffect, useState } from 'react'
import { expect, test, vi } from 'vitest'
import { Download } from '../src/kernel/download.js'
import { logged, play, quiet } from './play.js'

test('code is fetched once, when first asked for, and the game waits for it', async () => {
  const engine = createEngine()
  const fetch = vi.fn(() => Promise.resolve('code'))
  const download = new Download(engine, 'things', fetch)
  const used = vi.fn()
  expect(fetch).not.toHaveBeenCalled()
  download.request(used)
  download.request(used)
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
