import { expect, onTestFinished, test, vi } from 'vitest'
import { Pacer } from '../src/level/streaming/pacer.js'

test('levels that wait together share one slice, and large work starts one', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  let afterFrame
  const tasks = { add: ({ postRender }) => (afterFrame = postRender) }
  const pacer = new Pacer({ ready: true, renderer: {}, tasks, system: () => ({ restoring: false }) })
  const frames = []
  const work = (name, time) => () => {
    frames.at(-1).push(name)
    vi.advanceTimersByTime(time)
  }
  for (const name of ['a', 'b', 'c']) void pacer.perform(work(name, 1))
  void pacer.perform(work('large', 5), true)
  for (let i = 0; i < 3; i++) {
    frames.push([])
    afterFrame()
    await vi.advanceTimersByTimeAsync(0)
  }
  expect(frames).toEqual([['large'], ['a', 'b'], ['c']])
})

test('two pieces of large work never share a frame, however quick', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  let afterFrame
  const tasks = { add: ({ postRender }) => (afterFrame = postRender) }
  const pacer = new Pacer({ ready: true, renderer: {}, tasks, system: () => ({ restoring: false }) })
  const counts = []
  for (let i = 0; i < 3; i++) void pacer.pace(() => counts[counts.length - 1]++, true)
  for (let i = 0; i < 3; i++) {
    counts.push(0)
    afterFrame()
    await vi.advanceTimersByTimeAsync(0)
  }
  expect(counts).toEqual([1, 1, 1])
})
