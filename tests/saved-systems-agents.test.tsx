import { Actor, animatorOf, NavAgent, NavGraph, useEngine, useSaved, useSight, useTick } from 'footlight'
import { createNavGraph } from 'footlight/core'
import { NavLink, NavMesh, NavObstacle, type NavMeshObject } from 'footlight/navmesh'
import { useRef, useState } from 'react'
import { expect, test } from 'vitest'
import { Block, Floor } from './navmesh-scene.js'
import { logged } from './play.js'
import { expectSamePlay, readAgents, start } from './saved-systems-kit.js'

const TAGS = ['agent']

function grid(side) {
  const nodes = Array.from({ length: side * side }, (_, id) => {
    const [x, z] = [id % side, Math.floor(id / side)]
    const near = [x > 0 && id - 1, x < side - 1 && id + 1, z > 0 && id - side, z < side - 1 && id + side]
    return { id, position: [x, 0, z], reachable: near.filter((other) => other !== false) }
  })
  return createNavGraph(nodes)
}

const calls = (note, name) => ({
  name,
  tags: TAGS,
  onArrive: () => note(name, 'arrived'),
  onBlocked: () => note(name, 'blocked'),
  onCatch: () => note(name, 'catch'),
})

function Sentry({ note }) {
  const [state, setState] = useState('idle')
  const seen = useSight('sentry', 'thief', { range: 4, viewAngle: 6 })
  useTick(() => note(state, seen))
  const props = { patrol: [0, 7], chase: 'thief', chaseSpeed: 5, lookTime: 0.4, sight: { range: seen ? 5 : 3 } }
  return (
    <NavAgent {...calls(note, 'sentry')} {...props} speed={4} onStateChange={setState}>
      <Actor name="figure" model="guard.glb" animation={state === 'chasing' ? 'Run' : 'Walk'} />
    </NavAgent>
  )
}

function Yard({ note, side = 8 }) {
  const engine = useEngine()
  const [graph] = useState(() => grid(side))
  const [walkers, setWalkers] = useSaved('walkers', [1, 2, 3])
  useTick(() => {
    const { tick } = engine
    const random = engine.random('doors')
    engine.actor('thief').position.set(4, 0, tick % 150 < 100 ? 1 + tick / 100 : 30)
    if (tick % 3 === 0) graph[random() < 0.3 ? 'closeNode' : 'openNode'](16 + Math.floor(random() * 32))
    if (tick === 20) graph.closeEdge(9, 10)
    if (tick === 30) setWalkers([4, 2, 3])
    if (tick === 40) engine.actor('walker 2').speed = 9
    if (tick === 50) engine.actor('walker 3').moveTo(12)
  })
  return (
    <NavGraph graph={graph} budget={3}>
      <Actor name="thief" shape="box" />
      <Block at={[2.5, 1]} size={[0.2, 3, 1]} />
      <Sentry note={note} />
      {walkers.map((n) => (
        <NavAgent key={n} {...calls(note, `walker ${n}`)} speed={7} patrol={[8 + n, 63 - n]} waitTime={0.1} />
      ))}
    </NavGraph>
  )
}

test('agents on a graph go on bit for bit, through chases, doors and searches that are under way', async () => {
  const read = (engine) => [readAgents(engine), animatorOf(engine.actor('figure')).save()]
  const { text, saves } = await expectSamePlay(Yard, { moments: [0, 9, 31, 58, 77, 125, 171], length: 130, read })
  for (const word of ['arrived', 'catch', 'chasing', 'looking', 'true]']) expect(text).toContain(word)
  expect(JSON.stringify(saves)).toMatch(/"open":\[\d/)
})

test('on a graph that has been edited, agents stand where they were and find their way again', async () => {
  const [old, edited] = [await start(Yard), await start(Yard, { side: 9 })]
  old.engine.step(100, { draw: false })
  await edited.engine.load(await old.engine.save())
  expect(edited.engine.actor('walker 2').position).toEqual(old.engine.actor('walker 2').position)
  edited.engine.step(400, { draw: false })
  expect(edited.heard).toContainEqual(['walker 2', 'arrived'])
  expect(logged(edited.game)).toEqual([])
})

test.each([
  [(state) => (state.agent.mind.mode = 'nap'), 'actors.sentry.agent.mind.mode is "nap"'],
  [(state) => (state.onGraph.spot.at = [1, null, 2]), 'actors.sentry.onGraph.spot.at'],
])('a damaged agent is refused by its place', async (damage, place) => {
  const { engine } = await start(Yard)
  const save = await engine.save()
  damage(save.actors.sentry)
  await expect(engine.load(save)).rejects.toThrow(place)
})

function Square({ note, width = 12 }) {
  const engine = useEngine()
  const [crowd, setCrowd] = useSaved('crowd', [0, 1, 2, 3, 4, 5, 6, 7, 8, 9])
  const [crate, setCrate] = useSaved('crate', true)
  useTick(() => {
    if (engine.tick % 40 === 10) engine.actor('cart').position.set(2, 0.5, engine.tick / 50 - 2)
    if (engine.tick === 25) setCrowd([10, ...crowd.slice(2)])
    if (engine.tick === 70) setCrate(false)
  })
  const ends = (n) => [-4, 4].map((x) => [n % 2 ? x : -x, 0, n * 0.6 - 3])
  return (
    <NavMesh>
      <Floor size={[width, 10]} />
      <Block at={[0, -3]} size={[0.5, 2, 4]} />
      <Block at={[0, 3]} size={[0.5, 2, 4]} />
      <NavObstacle name="cart" position={[2, 0.5, -2]} />
      {crate && <NavObstacle position={[-2, 0.5, 1]} />}
      <NavLink from={[-1, 0, -3]} to={[1, 0, -3]} arc={2} />
      {crowd.map((n) => (
        <NavAgent key={n} {...calls(note, `agent ${n}`)} speed={4} patrol={ends(n)} />
      ))}
    </NavMesh>
  )
}

test('a crowd on a navmesh goes on bit for bit, among obstacles that move and over a link', async () => {
  const { text, saves } = await expectSamePlay(Square, { moments: [0, 26, 51, 71, 110], length: 120, read: readAgents })
  expect(text).toContain('arrived')
  for (const part of [/"walls":\[\[/, /"neighbours":\[{/, /"leap":{"active":true/])
    expect(JSON.stringify(saves)).toMatch(part)
})

function Field({ note }) {
  const engine = useEngine()
  const mesh = useRef<NavMeshObject>(null)
  useTick(() => {
    if (engine.tick === 5) engine.actor('cart').position.set(5, 0.5, 5)
    note(mesh.current.randomPoint())
  })
  return (
    <NavMesh ref={mesh}>
      <Floor size={[20, 20]} />
      <NavObstacle name="cart" position={[-5, 0.5, -5]} />
    </NavMesh>
  )
}

test('a load gives the random points that followed the save, on a navmesh whose obstacle has moved', async () => {
  await expectSamePlay(Field, { moments: [2, 20], length: 20, read: () => null })
})

test('on a navmesh that has been edited, agents find their way again', async () => {
  const [old, edited] = [await start(Square), await start(Square, { width: 15 })]
  old.engine.step(60, { draw: false })
  await edited.engine.load(await old.engine.save())
  edited.engine.step(400, { draw: false })
  const arrived = edited.heard.filter(([, word]) => word === 'arrived').map(([name]) => name)
  expect(new Set(arrived).size).toBe(9)
  expect(logged(edited.game)).toEqual([])
})
