import { useFrame } from '@react-three/fiber'
import { Actor, Game, useAction, useEngine, useMessage, useRandom, useTask, useTick } from 'footlight'
import { renderGame } from 'footlight/testing'
import { StrictMode, Suspense, use, useEffect, useRef, useState } from 'react'
import { describe, expect, test, vi } from 'vitest'
import { logged, play, quiet } from './play.js'

const RATES = [30, 60, 144]

describe('ticks and React', () => {
  test.each(RATES)(
    'state set in a tick, and by the effects that follow, is there for the next tick at %i Hz',
    async (frameRate) => {
      const firstSeen = {}
      function Spawner() {
        const engine = useEngine()
        const [stage, setStage] = useState(0)
        useTick(() => {
          if (engine.tick === 4) setStage(1)
          for (const name of ['direct', 'chained']) if (engine.find(name)) firstSeen[name] ??= engine.tick
        })
        // oxlint-disable-next-line react/set-state-in-effect -- the chain is what is tested
        useEffect(() => void (stage > 0 && stage < 3 && setStage(stage + 1)), [stage])
        return (
          <>
            {stage >= 1 && <Actor name="direct" shape="box" />}
            {stage === 3 && <Actor name="chained" shape="box" />}
          </>
        )
      }
      await (await play(<Spawner />, { frameRate })).step(10)
      expect(firstSeen).toEqual({ direct: 5, chained: 5 })
    },
  )

  test.each(RATES)('step runs exactly its ticks, over the frames of a %i Hz display', async (frameRate) => {
    const counts = { ticks: 0, updates: 0, frames: 0 }
    function Counter() {
      useTask({ tick: () => counts.ticks++, update: () => counts.updates++ })
      useFrame(() => counts.frames++)
      return null
    }
    const game = await play(<Counter />, { frameRate })
    expect(game.engine.tick).toBe(0)
    await game.step(60)
    expect(counts).toEqual({ ticks: 60, updates: frameRate, frames: frameRate })
    await game.step(7)
    expect(game.engine.tick).toBe(67)
  })

  test('a task takes its latest callbacks, priority and suspension, and ends with its component', async () => {
    const calls = []
    const Task = ({ label, ...options }) => void useTask({ ...options, tick: () => calls.push(label) })
    const scene = (props) => [<Task key="a" {...props} />, <Task key="b" label="b" />]
    const game = await play(<StrictMode>{scene({ label: 'a' })}</StrictMode>)
    for (const next of [
      scene({ label: 'A', priority: 1 }),
      scene({ label: 'A', suspended: true }),
      scene({ label: 'a' }),
      null,
      null,
    ]) {
      await game.step()
      calls.push('|')
      await game.rerender(<StrictMode>{next}</StrictMode>)
    }
    expect(calls.join('')).toBe('ab|bA|b|ab||')
  })

  test('tasks and actors under a boundary that suspends in play come back as they were', async () => {
    const { promise, resolve } = withResolvers()
    const tasks = {}
    function Walker() {
      const ref = useRef(null)
      Object.assign(tasks, { walk: useTick(() => ref.current.position.x++), idle: useTick(() => {}) })
      return <Actor ref={ref} name="walker" shape="box" position={[10, 0, 0]} />
    }
    const Loader = ({ wanted }) => (wanted ? use(promise) : null)
    const scene = (wanted) => (
      <>
        <Actor shape="sphere" />
        <Suspense>
          <Walker />
          <Loader wanted={wanted} />
        </Suspense>
      </>
    )
    const game = await play(scene(false), { camera: { position: [0, 0, 50] } })
    await game.step(3)
    tasks.idle.suspend()
    const [walker, heaps] = [game.actor('walker'), game.engine.heaps.dump()]
    await game.rerender(scene(true))
    await game.step(5)
    expect([walker.position.x, walker.visible, game.engine.stats.drawCalls]).toEqual([13, false, 1])
    resolve(null)
    await vi.waitFor(() => expect(walker.visible).toBe(true))
    await game.step(2)
    expect(game.actor('walker')).toBe(walker)
    expect([walker.position.x, tasks.walk.state, tasks.idle.state]).toEqual([15, 'running', 'suspended'])
    expect([game.engine.stats.drawCalls, game.engine.heaps.totals.count, logged(game)]).toEqual([2, heaps.length, []])
  })

  test('useRandom follows the seed, and useMessage hears the bus', async () => {
    const rolls = async (seed, frameRate) => {
      const heard = []
      function Dice() {
        const [{ bus }, random] = [useEngine(), useRandom('dice')]
        useTick(() => bus.send('rolled', random()))
        useMessage('rolled', (roll) => heard.push(roll))
        return null
      }
      await (await play(<Dice />, { seed, frameRate })).step(9)
      return heard
    }
    const first = await rolls(1, 30)
    expect(new Set(first).size).toBe(9)
    expect(await rolls(1, 144)).toEqual(first)
    expect(await rolls(2, 30)).not.toEqual(first)
  })
})

describe('actions', () => {
  test('a tap between two ticks is pressed once, and held for one tick', async () => {
    const seen = []
    function Jumper() {
      const jump = useAction('jump', () => seen.push('press'), { onRelease: () => seen.push('release') })
      useTick(() => seen.push([jump.pressed, jump.held]))
      return null
    }
    const game = await play(<Jumper />)
    game.engine.journal.post('action', { name: 'jump', value: 1 })
    game.engine.journal.post('action', { name: 'jump', value: 0 })
    await game.step(2)
    expect(seen).toEqual(['press', 'release', [true, true], [false, false]])
  })

  test("pause and the game's own actions are heard while paused, and play actions are not", async () => {
    const heard = []
    function Menu() {
      const engine = useEngine()
      useAction('pause', () => (engine.paused ? engine.resume() : engine.pause()))
      useAction('map', () => heard.push('map'))
      useAction('dash', () => heard.push('dash'), { whilePaused: false })
      const primary = useAction('primary', () => heard.push('primary'))
      useTick(() => primary.pressed && heard.push('polled'))
      return null
    }
    const game = await play(<Menu />)
    await game.press('pause')
    for (const action of ['primary', 'map', 'dash']) await game.press(action)
    expect([game.engine.paused, game.engine.tick]).toEqual([true, 1])
    await game.press('pause')
    await game.step(2)
    expect([game.engine.paused, game.engine.tick, heard]).toEqual([false, 3, ['map']])
  })
})

describe('renderGame', () => {
  test('onReady fires once, before tick 0, with the scene mounted', async () => {
    const calls = []
    const onReady = (engine) => calls.push([engine.tick, engine.actor('crate').name])
    const game = await play(<Actor name="crate" />, { onReady })
    await game.step(2)
    await game.rerender(null)
    expect(calls).toEqual([[0, 'crate']])
  })

  test('a task that throws reaches onError, and the game runs on', async () => {
    const errors = []
    const Bad = () =>
      void useTick(function openDoor() {
        throw new Error('stuck')
      })
    const game = quiet(await play(<Bad />, { onError: (error) => errors.push(error) }))
    await game.step(3)
    expect([game.engine.tick, errors.length, errors[0].cause.message]).toEqual([3, 1, 'stuck'])
    expect(errors[0].message).toContain('"openDoor"')
  })

  test('a scene that throws while rendering rejects', async () => {
    const console_ = vi.spyOn(console, 'error').mockImplementation(() => {})
    const Bad = () => {
      throw new Error('no level')
    }
    await expect(renderGame(<Bad />)).rejects.toThrow('no level')
    await expect(renderGame(<Game />)).rejects.toThrow('Give it the scene, with no <Game>')
    const game = await play(null)
    await expect(game.rerender(<Bad />)).rejects.toThrow('no level')
    await game.rerender(<Actor name="mended" />)
    expect(game.actor('mended').name).toBe('mended')
    console_.mockRestore()
  })

  test('names: near ones are offered, twins are refused, and tags list all', async () => {
    const game = await play(
      <>
        <Actor name="crate" tags={['loot']} />
        <Actor name="twin" tags={['loot']} position={[1, 2, 3]} />
        <Actor name="twin" />
        <group name="plain" />
      </>,
    )
    expect(() => game.actor('carte')).toThrow('There is no actor named "carte". Did you mean "crate"?')
    expect(() => game.actor('twin')).toThrow('2 actors are named "twin", at [1, 2, 3], [0, 0, 0]')
    expect([game.actor('plain').type, game.engine.tagged('loot').length]).toEqual(['Group', 2])
    await game.rerender(<Actor name="box" />)
    expect([game.engine.find('crate'), game.engine.tagged('loot')]).toEqual([undefined, []])
  })

  test('two games do not meet, and an unmounted one holds nothing', async () => {
    const [a, b] = [await play(<Actor name="a" shape="box" />), await play(<Actor name="b" shape="box" />)]
    await a.step(3)
    await a.unmount()
    await b.step(1)
    expect([a.engine.heaps.dump(), a.engine.tasks.list(), a.scene.children]).toEqual([[], [], []])
    expect([b.engine.tick, b.engine.find('a'), b.engine.stats.drawCalls]).toEqual([1, undefined, 1])
    await expect(a.step()).rejects.toThrow('unmounted')
  })
})

function withResolvers() {
  let resolve
  return { promise: new Promise((given) => (resolve = given)), resolve }
}

test('a <StrictMode> given to renderGame runs effects twice, and the game is ready only with its scene', async () => {
  const events = []
  function Scene() {
    useEffect(() => {
      events.push('begin')
      return () => void events.push('end')
    }, [])
    return <Actor name="crate" shape="box" />
  }
  await play(
    <StrictMode>
      <Scene />
    </StrictMode>,
    { onReady: (engine) => events.push(engine.actor('crate').name) },
  )
  expect(events).toEqual(['begin', 'end', 'begin', 'crate'])
})
