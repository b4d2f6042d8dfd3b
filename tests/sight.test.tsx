import { Actor, NavAgent, NavGraph, useFpsControls, useSight } from 'footlight'
import { useRef } from 'react'
import { expect, test } from 'vitest'
import { facing, graphOf, rounded, walk } from './nav-agent-scene.js'
import { logged, play, quiet } from './play.js'

function Player({ position }) {
  useFpsControls({ position })
  return null
}

async function watch(scene, options = {}, observer?: string) {
  const renders: boolean[] = []
  function Watcher() {
    const ref = useRef(null)
    renders.push(useSight(observer ?? ref, 'thief', options))
    return <Actor ref={ref} shape="box" position={[0, 1, 0]} />
  }
  const game = await play([<Watcher key="watcher" />, scene])
  await game.step(1)
  return { game, renders }
}

const thief = (position) => <Actor key="thief" name="thief" shape="box" position={position} />

test('range and field of view agree with the formula, all round', async () => {
  const { game, renders } = await watch(thief([0, 1, 3]), { range: 5, viewAngle: 2 })
  for (const distance of [4.9, 5.1]) {
    for (let angle = -3.05; angle < 3.1; angle += 0.3) {
      game.actor('thief').position.set(Math.sin(angle) * distance, 1, Math.cos(angle) * distance)
      await game.step(1)
      expect(renders.at(-1)).toBe(distance < 5 && Math.abs(angle) < 1)
    }
  }
  expect(renders).toEqual([false, true, false, true, false])
})

test('a range that is a ref is read in every tick', async () => {
  const range = { current: 2 }
  const { game, renders } = await watch(thief([0, 1, 3]), { range })
  for (const metres of [2.9, 3.1, 9, 1]) {
    range.current = metres
    await game.step(1)
    expect(renders.at(-1)).toBe(metres > 3)
  }
  expect(renders).toEqual([false, true, false])
})

test('a wall hides, but not a low one, an agent, or what the filter lets through', async () => {
  const sees = async (between, options = {}) => (await watch([thief([0, 1, 6]), between], options)).renders.at(-1)
  const wall = (height) => (
    <Actor key="wall" name="glass" static shape="box" size={[4, height * 2, 0.1]} position={[0, 0, 3]} />
  )
  expect(await sees(wall(3))).toBe(false)
  expect(await sees(wall(1))).toBe(true)
  expect(await sees(wall(3), { filter: (actor) => actor.name !== 'glass' })).toBe(true)
  const crowd = (
    <NavGraph key="graph" graph={graphOf({ 1: [0, 0], 2: [1, 0] }, '1-2')}>
      <NavAgent>{wall(3)}</NavAgent>
    </NavGraph>
  )
  expect(await sees(crowd)).toBe(true)
})

test('the player looks down -Z, and what is invisible is not seen', async () => {
  const { game, renders } = await watch([thief([9, 1, -4]), <Player key="player" position={[9, 0, 0]} />], {}, 'player')
  expect(renders.at(-1)).toBe(true)
  game.actor('thief').visible = false
  await game.step(1)
  expect(renders.at(-1)).toBe(false)
})

const hall = () => graphOf({ 1: [0, 0], 2: [0, 2], 3: [0, 12] }, '1-2 2-3')
const GUARD = { patrol: [1, 2], chase: 'player', chaseSpeed: 4, children: <Actor shape="box" size={[1, 4, 1]} /> }
const withPlayer = (position) => (scene) => [
  <group key="scene">{scene}</group>,
  <Player key="player" position={position} />,
  <Actor key="wall" static shape="box" size={[0.2, 6, 30]} position={[2, 0, 0]} />,
]

async function story(frameRate) {
  const { game, guard, events, states } = await walk(hall(), GUARD, { around: withPlayer([4, 0, 6]), frameRate })
  const player = game.actor('player')
  await game.step(130)
  expect(states).toEqual(['walking'])
  events.length = 0
  player.teleport([0, 0, 6])
  await game.step(30)
  expect([guard.state, guard.velocity.z]).toEqual(['chasing', expect.closeTo(4)])
  await game.step(90)
  expect([guard.state, events, guard.position.z]).toEqual(['caught', ['catch player'], expect.closeTo(5, 0.8)])
  player.teleport([0, 0, 11])
  await game.step(10)
  player.teleport([4, 0, 11])
  await game.step(100)
  expect([guard.state, rounded(guard.position)]).toEqual(['looking', [0, 0, 11]])
  expect(facing(guard)[2]).toBeLessThan(0.5)
  await game.step(400)
  expect(states).toEqual(['walking', 'chasing', 'caught', 'chasing', 'searching', 'looking', 'walking'])
  expect(events).toEqual(['catch player', 'arrive 2'])
  return [...guard.position, ...guard.quaternion]
}

test('a guard patrols, sees, chases, catches, loses, searches and goes back, the same at 30, 60 and 144 Hz', async () => {
  const end = await story(60)
  expect([await story(30), await story(144)]).toEqual([end, end])
})

test('it stands and faces a quarry that the graph does not lead to', async () => {
  const { game, guard, events } = await walk(hall(), GUARD, { around: withPlayer([-3, 0, 5]) })
  await game.step(150)
  expect([guard.state, rounded(guard.position), facing(guard), events]).toEqual(['watching', [0, 0, 5], [-1, 0, 0], []])
})

test('a quarry may come late and go early, and the errand is then finished', async () => {
  let extra = null
  const props = { to: 3, chase: 'thief', lookTime: 0.2 }
  const { game, events, states, show } = await walk(hall(), props, {
    around: (scene) => [<group key="scene">{scene}</group>, extra],
  })
  for (const next of [null, thief([0, 0.5, 6]), null]) {
    extra = next
    await show(props)
    await game.step(20)
  }
  await game.step(340)
  expect(states).toEqual(['walking', 'chasing', 'searching', 'looking', 'walking', 'idle'])
  expect([events, logged(game)]).toEqual([['arrive 3'], []])
})

test('a name that never turns up, and is near another, is warned of once', async () => {
  const game = quiet(await play(null))
  await game.rerender(
    <NavGraph graph={hall()}>
      <Player position={[0, 0, 5]} />
      <NavAgent chase="playr" />
      <NavAgent chase="dragon" />
      <NavAgent chase="the sign that reads Did you mean it" />
    </NavGraph>,
  )
  game.engine.step(600)
  expect(logged(game, 'warn')).toEqual([expect.stringContaining('"playr". Did you mean "player"?')])
})

test('with sight off, an agent chases what is far away, behind it and behind a wall, until that is hidden', async () => {
  const graph = graphOf({ 1: [0, 0], 2: [0, -30] }, '1-2')
  const scene = (sight, visible = true) => (
    <NavGraph graph={graph}>
      <NavAgent name="guard" position={[0, 0, 0]} speed={3} chase="thief" sight={sight} />
      <Actor static shape="box" size={[9, 9, 1]} position={[0, 0, -20]} />
      <Actor name="thief" shape="box" position={[0, 0.5, -30]} visible={visible} />
    </NavGraph>
  )
  const game = await play(scene(true))
  await game.step(60)
  expect(game.actor('guard').state).toBe('idle')
  await game.rerender(scene(false))
  await game.step(120)
  expect(game.actor('guard').state).toBe('chasing')
  expect(game.actor('guard').position.z).toBeCloseTo(-6, 0)
  await game.rerender(scene(false, false))
  await game.step(30)
  expect(game.actor('guard').state).toBe('searching')
  expect(logged(game)).toEqual([])
})
