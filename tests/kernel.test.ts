import fc from 'fast-check'
import { consoleSink, createEngine, playJournal, recordJournal } from 'footlight/core'
import { describe, expect, test } from 'vitest'
import { capFrame } from '../src/kernel/clock.js'

function quietEngine(options?) {
  const engine = createEngine(options)
  engine.log.removeSink(consoleSink)
  return engine
}

describe('the clock', () => {
  test.each([24, 30, 60, 75, 144, 240])('ten seconds at %i frames a second are 600 ticks of the same step', (rate) => {
    const engine = createEngine()
    const steps = new Set()
    engine.tasks.add({ tick: (step) => steps.add(step) })
    for (let i = 0; i < rate * 10; i++) engine.advance(1 / rate)
    expect([engine.tick, engine.time, [...steps]]).toEqual([600, 10, [1 / 60]])
  })

  test('ticks follow the sum of any frame times, and update deltas add up to it', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 0, max: 100 })), fc.constantFrom(20, 50, 100), (frames, tickRate) => {
        const engine = createEngine({ tickRate })
        let passed = 0
        engine.tasks.add({ update: (delta) => (passed += delta) })
        for (const ms of frames) engine.advance(ms / 1000)
        const total = frames.reduce((a, b) => a + b, 0)
        expect(engine.tick).toBe(Math.floor((total * tickRate) / 1000))
        expect(passed).toBeCloseTo(total / 1000, 6)
      }),
      { seed: 1 },
    )
  })

  test('a pause stops ticks but not frames, and is not made up for', () => {
    const engine = createEngine()
    const deltas = []
    engine.tasks.add({ update: (delta) => deltas.push(delta) })
    engine.pause()
    engine.advance(5)
    engine.resume()
    engine.advance(1 / 60)
    expect([engine.tick, deltas]).toEqual([1, [0, 1 / 60]])
  })

  test('a tick that pauses is the last of its frame', () => {
    const engine = createEngine()
    engine.tasks.add({ tick: () => engine.tick === 2 && engine.pause() })
    engine.advance(1)
    engine.resume()
    engine.advance(0)
    expect(engine.tick).toBe(3)
  })

  test('step runs single ticks while paused', () => {
    const engine = createEngine()
    engine.pause()
    engine.step()
    engine.step(2)
    expect([engine.tick, engine.paused]).toEqual([3, true])
  })

  test('time scale changes how many ticks run, not their length', () => {
    const engine = quietEngine()
    let walked = 0
    engine.tasks.add({ tick: (step) => (walked += step) })
    engine.timeScale = 0.25
    engine.advance(2)
    engine.timeScale = NaN
    expect([engine.tick, engine.timeScale]).toEqual([30, 0.25])
    expect(walked).toBeCloseTo(0.5)
    expect(engine.log.entries[0].message).toContain('timeScale is NaN')
  })

  test('the live loop takes at most a tenth of a second a frame, and one step after an absence', () => {
    expect([0.016, 0.5, 60, -1].map(capFrame)).toEqual([0.016, 0.1, 1 / 60, 0])
  })

  test('bad times are refused, and so is advancing from inside a tick', () => {
    const engine = quietEngine()
    expect(() => engine.advance(NaN)).toThrow('advance(NaN)')
    expect(() => engine.step(1.5)).toThrow('whole number')
    expect(() => createEngine({ tickRate: 0 })).toThrow('tickRate is 0')
    const task = engine.tasks.add({ tick: () => engine.advance(1) })
    engine.step()
    expect([engine.tick, task.error.message]).toEqual([1, expect.stringContaining('inside a tick')])
  })
})

describe('tasks', () => {
  test('phases run in order, and tasks by priority and then by age', () => {
    const engine = createEngine()
    const calls = []
    const phases = ['tick', 'update', 'preRender', 'render', 'postRender']
    for (const [name, priority] of [
      ['b', 0],
      ['d', 5],
      ['a', -1],
      ['c', 0],
    ]) {
      const work = Object.fromEntries(phases.map((phase) => [phase, () => calls.push(`${phase} ${name}`)]))
      engine.tasks.add({ name, priority, ...work })
    }
    engine.advance(2 / 60)
    expect(calls).toEqual(
      ['tick', ...phases].flatMap((phase) => ['a', 'b', 'c', 'd'].map((name) => `${phase} ${name}`)),
    )
  })

  test('a task runs only between start and stop, and not while suspended', () => {
    const engine = createEngine()
    const ticks = []
    const states = []
    const task = engine.tasks.create({
      tick: () => ticks.push(engine.tick),
      onStateChange: (state) => states.push(state),
    })
    for (const call of ['resume', 'start', 'suspend', 'start', 'resume', 'stop', 'resume', 'start']) {
      task[call]()
      engine.step()
    }
    expect(ticks).toEqual([1, 4, 7])
    expect(states).toEqual(['running', 'suspended', 'running', 'stopped', 'running'])
  })

  test('a task that throws is suspended and reported once, and the others go on', () => {
    const engine = quietEngine()
    let count = 0
    const bad = engine.tasks.add({
      name: 'door',
      tick: () => {
        throw new Error('stuck')
      },
    })
    engine.tasks.add({ tick: () => count++ })
    engine.step(5)
    expect([count, bad.state, bad.error.message]).toEqual([5, 'suspended', 'stuck'])
    expect(engine.log.entries.map(({ message }) => message)).toEqual([
      'The task "door" threw in tick and was suspended: stuck',
    ])
  })

  test('a task may stop and add others in the middle of a phase', () => {
    const engine = createEngine()
    const calls = []
    const first = engine.tasks.add({
      tick: () => {
        first.stop()
        second.stop()
        engine.tasks.add({ tick: () => calls.push(`new ${engine.tick}`) })
      },
    })
    const second = engine.tasks.add({ tick: () => calls.push('second') })
    engine.tasks.add({ tick: () => calls.push(`third ${engine.tick}`) })
    engine.step(2)
    expect(calls).toEqual(['third 0', 'third 1', 'new 1'])
  })
})

describe('messages', () => {
  test('listeners hear in order, survive one that throws, and can leave', () => {
    const engine = quietEngine()
    const heard = []
    const leave = engine.bus.on('scored', (points: number) => heard.push(`a ${points}`))
    engine.bus.on('scored', () => JSON.parse('{'))
    engine.bus.on('scored', (points: number) => heard.push(`b ${points}`))
    engine.bus.send('scored', 1)
    leave()
    engine.bus.send('scored', 2)
    expect(heard).toEqual(['a 1', 'b 1', 'b 2'])
    expect(engine.log.entries[0].message).toContain('"scored"')
  })

  test('a listener added during a message does not hear it', () => {
    const { bus } = createEngine()
    let count = 0
    const again = () => bus.on('ping', () => (count++, again()))
    again()
    bus.send('ping')
    expect(count).toBe(1)
  })

  test('posted messages wait for a tick, are recorded by tick, and play back at another frame rate', () => {
    const listen = (engine, heard) => engine.bus.on('say', (word) => heard.push([engine.tick, word]))
    const [first, second, live, replayed] = [createEngine(), createEngine(), [], []]
    listen(first, live)
    const recording = recordJournal(first)
    for (let frame = 0; frame < 144; frame++) {
      if (frame % 10 === 0) first.journal.post('say', frame)
      first.advance(1 / 144)
    }
    listen(second, replayed)
    playJournal(second, JSON.parse(JSON.stringify(recording.stop())))
    second.journal.post('say', 'ignored')
    second.advance(1)
    expect(live).toEqual(Array.from({ length: 15 }, (_, i) => [Math.floor((i * 10 * 60) / 144), i * 10]))
    expect(replayed).toEqual(live)
  })
})

describe('the log', () => {
  test('sinks get their level and above, and one that throws is removed', () => {
    const engine = quietEngine()
    const heard = []
    engine.log.addSink(({ level, message, tick }) => heard.push([level, message, tick]), 'warn')
    engine.log.info('quiet')
    engine.step(3)
    engine.log.warn('loud')
    engine.log.addSink(() => JSON.parse('{'))
    engine.log.debug('one')
    engine.log.debug('two')
    expect(heard).toEqual([
      ['warn', 'loud', 3],
      ['error', expect.stringContaining('sink threw'), 3],
    ])
  })

  test('it keeps the latest 500 entries', () => {
    const { log } = quietEngine()
    for (let i = 0; i < 600; i++) log.info(`${i}`)
    expect([log.entries.length, log.entries[0].message]).toEqual([500, '100'])
  })
})

test('a system is made once, and systems are freed newest first', () => {
  const engine = createEngine()
  const freed = []
  class Low {
    dispose = () => freed.push('low')
  }
  class High {
    constructor(engine) {
      engine.system(Low)
    }
    dispose = () => freed.push('high')
  }
  expect(engine.system(High)).toBe(engine.system(High))
  engine.dispose()
  engine.dispose()
  expect(freed).toEqual(['high', 'low'])
})
