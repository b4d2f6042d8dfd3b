import fc from 'fast-check'
import { Actor, useTask, useTick } from 'footlight'
import { createEngine } from 'footlight/core'
import { Logging, Profiler, useProfiler } from 'footlight/editor'
import { Physics } from 'footlight/physics'
import { useFrame } from '@react-three/fiber'
import { useLayoutEffect, useState } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Assets } from '../src/assets/assets.js'
import { fakeClock } from './fake-clock.js'
import { play, quiet } from './play.js'

function profiled(options) {
  const engine = quiet({ engine: createEngine() }).engine
  const profiler = engine.system(Profiler)
  return { engine, profiler, stop: profiler.start(options), spend: fakeClock() }
}

const latest = ({ history }, ...series) => series.map((name) => history.at(name, -1))

test('a frame is split into its phases, React’s commit and the draw', async () => {
  const spend = fakeClock()
  let profiler
  function Busy() {
    profiler = useProfiler()
    const [ticks, setTicks] = useState(0)
    useTask({
      name: 'busy',
      tick: () => (spend(1), setTicks(ticks + 1)),
      update: () => spend(2),
      preRender: () => spend(4),
      render: () => spend(8),
      postRender: () => spend(16),
    })
    useLayoutEffect(() => spend(32), [ticks])
    useFrame(() => spend(64))
    return <Actor shape="box" position={[0, 0, -5]} />
  }
  const game = await play(<Busy />, { frameRate: 30 })
  await game.step(4)
  expect(latest(profiler, 'tick', 'update', 'preRender', 'render', 'postRender')).toEqual([2, 2, 4, 8, 16])
  expect(latest(profiler, 'commit', 'draw', 'total', 'interval')).toEqual([64, 64, 160, 160])
  expect(latest(profiler, 'ticks', 'drawCalls', 'triangles')).toEqual([2, 1, 12])
  expect(profiler.tasks()[0]).toMatchObject({ name: 'busy', ms: 32, phases: { tick: 2, postRender: 16 } })
  await game.rerender(null)
  expect(profiler.running).toBe(false)
})

test('tasks of one name are ranked together, and each has a recent time that fades when it rests', () => {
  const { engine, profiler, spend } = profiled()
  const boss = engine.tasks.add({ name: 'boss', tick: () => spend(3), update: () => spend(1) })
  for (let i = 0; i < 10; i++) engine.tasks.add({ name: 'bat', tick: () => spend(0.5) })
  for (let i = 0; i < 5; i++) engine.step()
  expect(profiler.tasks().map(({ name, count, ms }) => `${name} ${count} ${ms}`)).toEqual(['bat 10 5', 'boss 1 4'])
  expect(profiler.timeOf(boss)).toBeCloseTo(4)
  expect(profiler.timeOf(boss, 'update')).toBeCloseTo(1)
  boss.suspend()
  for (let i = 0; i < 200; i++) engine.step()
  expect(profiler.timeOf(boss)).toBeLessThan(0.001)
})

test('the history and the worst frames agree with a plain list of every frame', () => {
  const spend = fakeClock()
  const times = fc.array(fc.integer({ min: 1, max: 500 }), { minLength: 1, maxLength: 1400, size: 'max' })
  const agrees = (all) => {
    const engine = createEngine()
    const profiler = engine.system(Profiler)
    profiler.start()
    engine.tasks.add({ name: 'work', tick: () => spend(all[engine.tick]) })
    for (let i = 0; i < all.length; i++) engine.step()
    const kept = all.slice(-600)
    const { history, worstFrames } = profiler
    expect(Array.from({ length: history.length }, (_, i) => history.at('total', i))).toEqual(kept)
    expect(history.percentile('total', 1)).toBe(Math.max(...kept))
    expect(worstFrames.map(({ ms }) => ms)).toEqual(all.toSorted((a, b) => b - a).slice(0, 10))
    for (const { tick, causes } of worstFrames)
      expect(causes).toEqual([{ kind: 'task', name: 'work', section: 'tick', ms: all[tick - 1] }])
  }
  fc.assert(fc.property(times, agrees), { seed: 1, numRuns: 12 })
})

test('a task that throws is still timed, and the clock is not read once the last user has stopped', () => {
  const { engine, profiler, stop, spend } = profiled()
  const other = profiler.start()
  engine.tasks.add({ name: 'broken', tick: () => (spend(7), JSON.parse('')) })
  engine.tasks.add({ update() {} })
  stop()
  stop()
  engine.step()
  expect(profiler.worstFrames[0].causes[0]).toMatchObject({ name: 'broken', ms: 7 })
  other()
  performance.now.mockClear()
  engine.step()
  expect(performance.now.mock.calls).toEqual([])
  expect(profiler.history.count).toBe(1)
  profiler.reset()
  expect([profiler.history.count, profiler.tasks(), profiler.worstFrames]).toEqual([0, [], []])
})

test('starting or resetting in a tick does not count the time between frames', () => {
  const { engine, profiler, stop, spend } = profiled()
  stop()
  engine.tasks.add({ tick: () => (engine.tick === 0 ? profiler.start() : engine.tick === 2 && profiler.reset()) })
  for (let i = 0; i < 4; i++) {
    engine.step()
    spend(1000)
    expect(profiler.worstFrames).toEqual([])
  }
  expect(latest(profiler, 'interval')).toEqual([1000])
})

test('loads from before the profiler are ranked, with reading apart from decoding', async () => {
  const spend = fakeClock()
  const { engine } = quiet(await play(null))
  engine.host.read = async (url) => {
    spend(10)
    if (url === 'lost') throw new Error('Not found')
    return new ArrayBuffer(100)
  }
  const load = async ({ url, read }) => {
    await read(url)
    await read('side')
    spend(5)
    return { value: 1, free() {} }
  }
  for (const url of ['lost', 'map']) {
    engine.system(Assets).acquire({ noun: 'map', key: 'map', load }, url)
    await engine.loaded()
  }
  expect(engine.system(Profiler).loads()).toEqual([
    { url: 'map', kind: 'map', ms: 25, readMs: 20, bytes: 200, failed: false, tick: 0 },
    { url: 'lost', kind: 'map', ms: 10, readMs: 10, bytes: 0, failed: true, tick: 0 },
  ])
})

test('the timeline has each task inside its phase, and leaves only the page’s own measures in the buffer', () => {
  performance.measure('tick')
  onTestFinished(() => performance.clearMeasures())
  const { engine, spend } = profiled({ timeline: true })
  const measure = vi.spyOn(performance, 'measure')
  onTestFinished(() => measure.mockRestore())
  engine.tasks.add({ name: 'a', tick: () => spend(1) })
  engine.tasks.add({ name: 'b', tick: () => spend(2) })
  engine.step()
  const spans = measure.mock.results.map(({ value }) => `${value.name} ${value.startTime} ${value.duration}`)
  expect(spans).toEqual(['▸ a 0 1', '▸ b 1 2', '▸ tick 0 3'])
  expect(performance.getEntriesByType('measure').map(({ name }) => name)).toEqual(['tick'])
})

test('profiling changes neither a save nor a recording', async () => {
  function Crates() {
    const [count, setCount] = useState(1)
    useTick(() => setCount(Math.min(count + 1, 5)))
    return Array.from({ length: count }, (_, i) => <Actor key={i} shape="box" body="box" position={[i / 3, i, 0]} />)
  }
  const run = async (profile) => {
    const game = await play(
      <Physics>
        <Logging profile={profile} />
        <Crates />
      </Physics>,
    )
    const recorder = await game.engine.record()
    await game.hold('jump', { ticks: 30 })
    expect(game.engine.system(Profiler).history.count).toBe(profile ? 30 : 0)
    return [recorder.stop(), await game.engine.save()]
  }
  expect(await run(true)).toEqual(await run(false))
})
