import { expect, onTestFinished, test, vi } from 'vitest'
import { Signal } from '../src/kernel/signal.js'
import { Pacer } from '../src/level/streaming/pacer.js'

/** A pacer in a game that is playing, on a clock that the test moves. */
function createPacer() {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  let afterFrame
  const tasks = { add: ({ postRender }) => (afterFrame = postRender) }
  const poll = new Signal()
  const pacer = new Pacer({ ready: true, renderer: {}, tasks, loop: { poll }, system: () => ({ restoring: false }) })
  return { pacer, afterFrame, poll }
}

test('levels that wait together share one slice, and large work starts one', async () => {
  const { pacer, afterFrame } = createPacer()
  pacer.hurry()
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
  const { pacer, afterFrame } = createPacer()
  const counts = []
  for (let i = 0; i < 3; i++) void pacer.pace(() => counts[counts.length - 1]++, true)
  for (let i = 0; i < 3; i++) {
    counts.push(0)
    afterFrame()
    await vi.advanceTimersByTimeAsync(0)
  }
  expect(counts).toEqual([1, 1, 1])
})

test('nothing is added to a frame that was slower than usual, but never twice in a row', async () => {
  const { pacer, afterFrame, poll } = createPacer()
  const counts = []
  for (let i = 0; i < 20; i++) void pacer.perform(() => counts[counts.length - 1]++, true)
  for (const time of [6, 6, 7, 12, 6, 6, 12, 12, 12, 12]) {
    counts.push(0)
    poll.emit()
    vi.advanceTimersByTime(time)
    afterFrame()
    await vi.advanceTimersByTimeAsync(4)
  }
  expect(counts).toEqual([1, 1, 1, 0, 1, 1, 0, 1, 0, 1])
})

test('what a frame ran over by comes out of its slice', async () => {
  const { pacer, afterFrame, poll } = createPacer()
  pacer.hurry()
  const counts = []
  const work = () => {
    counts[counts.length - 1]++
    vi.advanceTimersByTime(1)
  }
  for (let i = 0; i < 20; i++) void pacer.perform(work)
  for (const time of [6, 6, 7, 6]) {
    counts.push(0)
    poll.emit()
    vi.advanceTimersByTime(time)
    afterFrame()
    await vi.advanceTimersByTimeAsync(4)
  }
  expect(counts).toEqual([2, 2, 1, 2])
})

test('work gets half a millisecond a frame for a second, then two, and starts gently again after a rest', async () => {
  const { pacer, afterFrame } = createPacer()
  let done = 0
  function* job(steps) {
    for (let i = 0; i < steps; i++) {
      done++
      yield vi.advanceTimersByTime(0.25)
    }
  }
  async function stepsIn(frames) {
    const before = done
    for (let i = 0; i < frames; i++) {
      afterFrame()
      await vi.advanceTimersByTimeAsync(0)
    }
    return done - before
  }
  void pacer.run(job(200))
  expect([await stepsIn(1), await stepsIn(59), await stepsIn(10), await stepsIn(70)]).toEqual([2, 118, 80, 0])
  void pacer.run(job(200))
  await stepsIn(1)
  expect(await stepsIn(5)).toBe(10)
  pacer.hurry()
  expect(await stepsIn(5)).toBe(40)
})

test('work goes on 20 ms after the last frame, and quick frames share a timer', async () => {
  const { pacer, afterFrame } = createPacer()
  const timers = vi.spyOn(globalThis, 'setTimeout')
  let done = 0
  for (let i = 0; i < 20; i++) void pacer.perform(() => done++, true)
  for (let i = 0; i < 10; i++) {
    await vi.advanceTimersByTimeAsync(3)
    afterFrame()
  }
  await vi.advanceTimersByTimeAsync(19)
  expect([done, timers.mock.calls.length]).toEqual([10, 3])
  await vi.advanceTimersByTimeAsync(1)
  expect(done).toBe(11)
  timers.mockRestore()
})
