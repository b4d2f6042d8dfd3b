import { Actor, Actors } from 'footlight'
import { NavLink, NavObstacle } from 'footlight/navmesh'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Agent, away, Block, Floor, Mesh, offFloor, start, until } from './navmesh-scene.js'
import { logged } from './play.js'

test('feet are on the drawn floor on every tick, up stairs and down a slope', async () => {
  const heard = []
  const { game, agent } = await start(
    <>
      <group name="level">
        <Floor size={[30, 3]} />
        {[1, 2, 3, 4, 5, 6, 7].map((i) => (
          <Block key={i} at={[-5 + i * 0.4, 0]} size={[0.4, i * 0.25, 3]} />
        ))}
        <Block at={[0, 0]} size={[4, 2, 3]} />
        <Floor size={[Math.hypot(3, 2), 3]} position={[3.5, 1, 0]} rotation={[0, 0, -Math.atan2(2, 3)]} />
      </group>
      <Agent position={[-9, 0.5, -1]} to={[9, 0, 1]} heard={heard} />
    </>,
  )
  const level = game.engine.actor('level')
  let [worst, highest] = [offFloor(level, agent.position), 0]
  until(
    game,
    () => heard.length,
    600,
    () => {
      worst = Math.max(worst, offFloor(level, agent.position))
      highest = Math.max(highest, agent.position.y)
    },
  )
  expect(heard).toEqual(['arrived'])
  expect(highest).toBeCloseTo(2, 3)
  expect(worst).toBeLessThan(0.001)
  expect(away(agent, [9, 0, 1])).toBeLessThan(0.03)
})

test.each([
  ['behind a wall', [6, 0, 3], [1.5, 0, 3]],
  ['inside a solid', [-5, 0, -4], [-5, 0, -2.5]],
  ['off the level', [-5, 0, 40], [-5, 0, 9.5]],
])('an agent sent %s says that it is blocked, at the nearest point, and never arrives', async (_, to, nearest) => {
  const heard = []
  const { game, agent, mesh } = await start(
    <>
      <Floor />
      <Block at={[2.5, 0]} size={[1, 3, 20]} />
      <Block at={[-5, -6]} size={[6, 4, 6]} />
      <Agent position={[-2, 0, 5]} to={to} heard={heard} />
    </>,
  )
  expect(mesh.findPath([-2, 0, 5], to).complete).toBe(false)
  await game.step(300)
  expect([heard, agent.state]).toEqual([['blocked'], 'blocked'])
  expect(away(agent, nearest)).toBeLessThan(0.3)
})

test('an agent alone keeps its speed round a corner, and a patrol goes on', async () => {
  const heard = []
  const { game, mesh } = await start(
    <>
      <Floor />
      <Block at={[0, 0]} size={[4, 1, 4]} />
      <Agent
        patrol={[
          [-6, 0, 1],
          [6, 0, 1],
        ]}
        speed={2}
        heard={heard}
      />
    </>,
  )
  const { distance: length } = mesh.findPath([-6, 0, 1], [6, 0, 1])
  expect(Math.abs(length - 4.6 - 2 * Math.hypot(3.7, 1.3))).toBeLessThan(0.3)
  expect(Math.abs(until(game, () => heard.length === 2, 1200) / 60 - length)).toBeLessThan(0.6)
})

test('a way of many more polygons than Detour gives a crowd is walked to its end', async () => {
  const heard = []
  const walls = Array.from({ length: 150 }, (_, i) => [i * 2 - 149, 0.5, i % 2 ? 1 : -1])
  const { game, mesh } = await start(
    <>
      <Floor size={[304, 5]} />
      <Actors static shape="box" size={[0.2, 1, 3]} transforms={walls} />
      <Agent position={[-151, 0, 0]} to={[151, 0, 0]} speed={12} heard={heard} />
    </>,
  )
  const path = mesh.findPath([-151, 0, 0], [151, 0, 0])
  expect(path.complete).toBe(true)
  expect(path.points.length).toBeGreaterThan(256)
  until(game, () => heard.length, 6000)
  expect(heard).toEqual(['arrived'])
})

const Crowd = ({ starts, goal, heard }) =>
  starts.map((at, i) => <Agent key={i} name="" tags={['crowd']} speed={2} position={at} to={goal(at)} heard={heard} />)

const ring = (count, radius) =>
  Array.from({ length: count }, (_, i) => new Vector3().setFromCylindricalCoords(radius, (i / count) * Math.PI * 2, 0))

function closestPair(agents) {
  return Math.min(...agents.flatMap((a, i) => agents.slice(0, i).map((b) => a.position.distanceTo(b.position))))
}

test('200 agents, who join a few at first, pass through each other to their goals', async () => {
  const heard = []
  const starts = Array.from({ length: 200 }, (_, i) => [
    (i % 2 ? 1 : -1) * (1 + ((i >> 1) % 5)),
    0,
    (Math.floor(i / 10) - 9.5) * 1.5,
  ])
  const scene = (count) => (
    <>
      <Floor size={[20, 32]} />
      <Crowd starts={starts.slice(0, count)} goal={([x, y, z]) => [x - Math.sign(x) * 9, y, z]} heard={heard} />
    </>
  )
  const { game } = await start(scene(5))
  await game.step(2)
  await game.rerender(<Mesh>{scene(200)}</Mesh>)
  const agents = game.engine.tagged('crowd')
  until(game, () => false, 120)
  expect(closestPair(agents)).toBeGreaterThan(0.4)
  until(game, () => heard.length === 200, 1500)
  expect(heard).toEqual(starts.map(() => 'arrived'))
  expect(agents.filter((agent, i) => agent.position.x * starts[i][0] > 0)).toEqual([])
})

test('agents sent to one point gather round it and come to rest', async () => {
  const heard = []
  const { game } = await start([
    <Floor key="f" />,
    <Crowd key="c" starts={ring(40, 6)} goal={() => [0, 0, 0]} heard={heard} />,
  ])
  until(game, () => heard.length === 40, 900)
  expect(heard).toEqual(Array(40).fill('arrived'))
  await game.step(120)
  const agents = game.engine.tagged('crowd')
  const places = agents.map((agent) => agent.position.toArray())
  await game.step(30)
  expect(Math.max(...agents.map((agent, i) => away(agent, places[i])))).toBeLessThan(0.005)
  expect(Math.max(...agents.map((agent) => agent.position.length()))).toBeLessThan(3)
  expect(closestPair(agents)).toBeGreaterThan(0.55)
})

test.each([2, 3, 6])('of %i agents who reach one point together, one arrives without a long scuffle', async (count) => {
  const heard = []
  const { game } = await start([
    <Floor key="f" />,
    <Crowd key="c" starts={ring(count, 4)} goal={() => [0, 0, 0]} heard={heard} />,
  ])
  // Each is two seconds' walk away, and would slip through the others only 2.5 s after that.
  expect(until(game, () => heard.length > 0, 600)).toBeLessThan(240)
  until(game, () => heard.length === count, 120)
  expect(heard).toEqual(Array(count).fill('arrived'))
})

test('agents who meet in a passage too narrow for two get past', async () => {
  const heard = []
  const starts = [-5, -4, 4, 5].map((x) => [x, 0, 0])
  const { game } = await start([
    <Floor key="f" size={[16, 1.2]} />,
    <Crowd key="c" starts={starts} goal={([x]) => [x - Math.sign(x) * 9, 0, 0]} heard={heard} />,
  ])
  until(game, () => heard.length === 4, 1200)
  expect(heard).toEqual(Array(4).fill('arrived'))
  expect(game.engine.tagged('crowd').map((agent) => Math.sign(agent.position.x))).toEqual([1, 1, -1, -1])
})

test.each([
  [false, 'arrived'],
  [true, 'blocked'],
])('a link with oneWay %s is crossed in its arc, and the way back is %s', async (oneWay, back) => {
  const heard = []
  const { game, agent } = await start(
    <>
      <Floor size={[6, 6]} position={[-4, 1, 0]} />
      <Floor size={[6, 6]} position={[4, 0, 0]} />
      <group position={[0, 0, 2]}>
        <NavLink from={[-1.5, 1, 0]} to={[1.5, 0, 0]} arc={1} oneWay={oneWay} />
      </group>
      <Agent position={[-5, 1, 0]} to={[5, 0, 0]} heard={heard} />
    </>,
  )
  let [highest, longest] = [0, 0]
  const before = agent.position.clone()
  until(
    game,
    () => heard.length,
    400,
    () => {
      highest = Math.max(highest, agent.position.y)
      longest = Math.max(longest, before.distanceTo(agent.position))
      before.copy(agent.position)
    },
  )
  expect(highest).toBeCloseTo(1.56, 1)
  expect(longest).toBeLessThan(0.15)
  expect(away(agent, [5, 0, 0])).toBeLessThan(0.03)
  agent.moveTo([-5, 1, 0])
  await game.step(300)
  expect([heard, logged(game)]).toEqual([['arrived', back], []])
})

test('a thin door that shuts on its way blocks an agent, who goes on when it is carried off', async () => {
  const heard = []
  const { game, agent } = await start(
    <>
      <Floor size={[20, 4]} />
      <Actor name="door" position={[0, 1, 9]}>
        <NavObstacle size={[0.02, 2, 5]} />
      </Actor>
      <Agent position={[-8, 0, 0]} to={[8, 0, 0]} heard={heard} />
    </>,
  )
  await game.step(30)
  game.engine.actor('door').position.z = 0
  await game.step(200)
  expect(heard).toEqual(['blocked'])
  expect(agent.position.x).toBeCloseTo(-0.45, 0)
  game.engine.actor('door').position.z = 2
  await game.step(200)
  expect(heard).toEqual(['blocked', 'arrived'])
})

test('an obstacle that rolls over an agent pushes it aside, and leaves no hole when it is removed', async () => {
  const scene = (x) => (
    <>
      <Floor />
      {x < 9 && <NavObstacle shape="cylinder" size={[4, 1, 4]} position={[x, 0.5, 0]} />}
      <Agent position={[0, 0, 0.2]} />
    </>
  )
  const { game, agent, mesh } = await start(scene(-5))
  expect(mesh.findPath([-9, 0, 0], [0, 0, 0]).distance).toBeGreaterThan(10)
  await game.rerender(<Mesh>{scene(0)}</Mesh>)
  await game.step(10)
  expect(agent.position.length()).toBeGreaterThan(2.2)
  await game.rerender(<Mesh>{scene(9)}</Mesh>)
  await game.step(10)
  expect(mesh.findPath([-3, 0, 0], [3, 0, 0]).distance).toBeCloseTo(6, 1)
})

test('a crowd goes the same way at any frame rate', async () => {
  const ends = []
  for (const frameRate of [24, 144]) {
    const { game } = await start(
      [<Floor key="f" />, <Crowd key="c" starts={ring(12, 4)} goal={(at) => at.clone().negate()} />],
      {},
      { frameRate },
    )
    await game.step(150)
    ends.push(game.engine.tagged('crowd').map((agent) => agent.position.toArray()))
  }
  expect(ends[0]).toEqual(ends[1])
  expect(ends[0][0][2]).toBeLessThan(2)
})
