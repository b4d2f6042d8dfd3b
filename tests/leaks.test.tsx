import { useThree } from '@react-three/fiber'
import { Actor, animatorOf, Level, useAction, useEngine, useMessage, useTick } from 'footlight'
import { findLeaks } from 'footlight/editor'
import { Physics } from 'footlight/physics'
import { StrictMode, useEffect, useLayoutEffect, useState } from 'react'
import { BoxGeometry, Group, Mesh } from 'three'
import { expect, test, vi } from 'vitest'
import { Assets } from '../src/assets/assets.js'
import { MODEL } from '../src/assets/model-asset.js'
import { scratch, TRIANGLE } from './cli.js'
import { Stays } from '../src/memory/stays.js'
import { logged, play } from './play.js'
import { HALLS, Player, playWorld } from './world-files.js'

const FILES = {
  'cave.xml': '<level><Actor name="rock" model="rock.obj"/></level>',
  'hall.xml': `<level>
    <Actor model="rock.obj" body="box"/><Actor shape="box" material.color="red"/>
    <Light range="8" shadow="true"><Emitter preset="fire"/><LensFlare/></Light><Clouds/>
  </level>`,
  'rock.obj': TRIANGLE,
}
const open = (element) => play(element, { assets: scratch(FILES)() })
const found = ({ engine }) => findLeaks(engine).map(({ level, type, name }) => `${level} ${type} ${name}`)

function Careless({ name, effect = useEffect }) {
  const engine = useEngine()
  effect(() => void engine.tasks.add({ name, tick() {} }), [engine, name])
  return null
}

test('what a level’s components made and never freed is listed once it is unloaded, until it is freed', async () => {
  function Bats() {
    const engine = useEngine()
    useEffect(() => {
      engine.heaps.open('game').allocate('texture', 'moss', 65_536)
      engine.heaps.open('level:cave').allocate('texture', 'goes with the level', 1)
      engine.bus.on('scream', () => {})
    }, [engine])
    return <Careless name="flap" effect={useLayoutEffect} />
  }
  function Stalactite() {
    const scene = useThree((state) => state.scene)
    useEffect(() => void scene.add(Object.assign(new Mesh(new BoxGeometry()), { name: 'drip' })), [scene])
    return null
  }
  const game = await open(
    <Level src="cave.xml">
      <Stalactite />
      <Bats />
    </Level>,
  )
  await game.step(3)
  expect(found(game)).toEqual([])
  await game.rerender(null)
  expect(found(game)).toEqual(['cave allocation moss', 'cave object drip', 'cave task flap', 'cave listener scream'])
  const [moss, drip, flap] = findLeaks(game.engine)
  expect(moss).toMatchObject({ heap: 'game', kind: 'texture', bytes: 65_536, since: 3 })
  expect(drip.bytes).toBe(24 * 8 * 4 + 36 * 2)
  game.engine.heaps.destroy('game')
  drip.object.removeFromParent()
  flap.task.stop()
  expect(found(game)).toEqual(['cave listener scream'])
})

test('a leak is traced through ticks, messages and late mounts, and the game’s own things are not blamed', async () => {
  function Spawner({ name }) {
    const engine = useEngine()
    const [spawned, setSpawned] = useState(false)
    useMessage('spawn', () => engine.tasks.add({ name: `${name} heard` }))
    useTick(() => {
      if (engine.tick !== 1) return
      if (name === 'inner') engine.bus.send('spawn')
      engine.tasks.add({ name: `${name} ticked` })
      setSpawned(true)
    })
    return spawned && <Careless name={`${name} mounted`} />
  }
  function Late() {
    const [shown, setShown] = useState(false)
    useTick(() => setShown(engine.tick > 0))
    return shown && <Player />
  }
  const scene = (loaded) => (
    <Physics>
      {loaded && (
        <Level src="cave.xml">
          <Spawner name="inner" />
        </Level>
      )}
      <Late />
      <Spawner name="outer" />
    </Physics>
  )
  const game = await open(scene(true))
  const { engine } = game
  await game.step(3)
  engine.tasks.add({ name: 'from a test' })
  await game.rerender(scene(false))
  expect(found(game)).toEqual(['cave task inner heard', 'cave task inner ticked', 'cave task inner mounted'])
})

test('with no level loaded, tracing runs no effect when a component renders again', async () => {
  function Counter() {
    const [, setTick] = useState(0)
    const engine = useEngine()
    useTick(() => setTick(engine.tick))
    return null
  }
  const game = await open(<Counter />)
  const of = vi.spyOn(game.engine.system(Stays), 'of')
  await game.step(5)
  expect(of).not.toHaveBeenCalled()
})

test('each stay of a level leaks afresh, and a level that is back does not hide what it left before', async () => {
  const cave = (key) => (
    <Level key={key} src="cave.xml">
      <Careless name={key} />
    </Level>
  )
  const game = await open(cave('first'))
  await game.rerender(cave('second'))
  await game.rerender(cave('third'))
  expect(found(game)).toEqual(['cave task first', 'cave task second'])
})

test('a file that is still held in a level’s name is a leak', async () => {
  const game = await open(<Level src="cave.xml" />)
  const lease = game.engine.system(Assets).acquire(MODEL, 'rock.obj', 'cave')
  await game.rerender(null)
  expect(findLeaks(game.engine)[0]).toMatchObject({ level: 'cave', heap: 'assets', kind: 'geometry' })
  lease.release()
  await game.step()
  expect(found(game)).toEqual([])
})

test('shared files, systems that a level was first to use, and tidy components raise no alarm', async () => {
  class Score {
    constructor({ tasks, heaps, scene }) {
      tasks.add({ name: 'score' })
      heaps.open('score').allocate('table', 'scores', 10)
      scene.add(new Group())
    }
  }
  function Tidy() {
    const engine = useEngine()
    useAction('jump', () => {})
    useEffect(() => {
      engine.system(Score)
      const task = engine.tasks.add({})
      return () => task.stop()
    }, [engine])
    return null
  }
  const scene = (src) => (
    <StrictMode>
      <Physics>
        {src && (
          <Level src={src}>
            <Tidy />
          </Level>
        )}
        {!src && <Actor model="rock.obj" />}
      </Physics>
    </StrictMode>
  )
  const game = await open(scene('hall.xml'))
  for (const src of ['cave.xml', 'hall.xml', '']) {
    await game.step(2)
    await game.rerender(scene(src))
    expect(found(game)).toEqual([])
  }
  expect(logged(game)).toEqual([])
})

test('the task that animates is not laid to the level that was first to need it', async () => {
  function Guard() {
    const engine = useEngine()
    useTick(() => void (engine.tick === 1 && animatorOf(engine.actor('cave/guard')).play('Walk')))
    return <Actor name="guard" model="guard.glb" />
  }
  const cave = (
    <Level src="data:text/xml,<level/>" name="cave">
      <Guard />
    </Level>
  )
  const game = await play(cave, { assets: 'stories/public' })
  await game.step(3)
  await game.rerender(null)
  expect(game.engine.tasks.list().map(({ name }) => name)).toContain('animation')
  expect([found(game), logged(game)]).toEqual([[], []])
})

test('a world’s levels are traced as they stream in and out', async () => {
  const files = {
    ...HALLS,
    ...FILES,
    'hall.xml': HALLS['hall.xml'].replace('</level>', '<Actor model="rock.obj"/><Drip/></level>'),
  }
  const game = await playWorld(files, { props: { components: { Drip: () => <Careless name="drip" /> } } })
  await game.go(-60, 60)
  expect(game.states()).toMatchObject({ hall: 'unloaded' })
  expect(found(game)).toEqual(['hall task drip'])
})
