import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { Actor, Actors, Level } from 'footlight'
import { NavLink, NavObstacle } from 'footlight/navmesh'
import { useState } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { readNavMesh, writeNavMesh } from '../src/formats/navmesh/navmesh-file.js'
import { buildNavMesh } from '../src/navigation/mesh/build.js'
import { Agent, away, Block, Floor, Mesh, start, until } from './navmesh-scene.js'
import { logged, play } from './play.js'

const SAVED = 'tests/navmeshes'
const saved = () => new Uint8Array(readFileSync(join(SAVED, 'version-1.navmesh')))

/** The scene of `version-1.navmesh`. */
const yard = (
  <>
    <Floor size={[12, 12]} />
    <Block at={[0, 0]} size={[2, 1, 6]} />
  </>
)

function hush() {
  const spies = ['error', 'warn'].map((level) => vi.spyOn(console, level).mockImplementation(() => {}))
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()))
}

test('it builds from shapes, models and copies under any transform, and not from what moves or is hidden', async () => {
  const { mesh } = await start(
    <>
      <group position={[10, 2, 0]} rotation={[0, Math.PI / 2, 0]} scale={[-2, 1, 1]}>
        <Actors
          static
          shape="plane"
          size={[2, 4]}
          transforms={[
            [0, 0, 0],
            [2, 0, 0],
          ]}
        />
      </group>
      <Actor static model="lantern.glb" position={[10, 2.5, 2]} scale={3} />
      <Actor shape="plane" size={[50, 50]} />
      <Floor size={[50, 50]} visible={false} />
    </>,
    {},
    { assets: 'stories/public' },
  )
  expect(mesh.closestPoint([10, 3, 5]).distanceTo({ x: 10, y: 2, z: 5 })).toBeLessThan(1e-5)
  expect(mesh.closestPoint([0, 0, 0]).x).toBeCloseTo(8.4, 0)
  const path = mesh.findPath([10, 2, -1], [10, 2, 5])
  expect([path.complete, path.points.length > 2]).toEqual([true, true])
})

test('it builds again when its actors change, and agents find the new way', async () => {
  const heard = []
  const onReady = vi.fn()
  let open
  function Wall() {
    const [shut, setShut] = useState(true)
    open = () => setShut(false)
    return shut && <Block at={[0, 0]} size={[1, 3, 8]} />
  }
  const scene = (width) => [
    <Floor key="f" size={[width, 4]} />,
    <Wall key="w" />,
    <Agent key="a" position={[-3, 0, 0]} to={[3, 0, 0]} heard={heard} />,
  ]
  const { game, mesh } = await start(scene(10), { onReady })
  await game.step(90)
  await game.rerender(<Mesh onReady={onReady}>{scene(10)}</Mesh>)
  expect([heard, onReady.mock.calls.length]).toEqual([['blocked'], 1])
  open()
  await game.step(150)
  expect([heard, onReady.mock.calls.length]).toEqual([['blocked', 'arrived'], 2])
  await game.rerender(<Mesh>{scene(20)}</Mesh>)
  expect(mesh.closestPoint([9, 0, 0]).x).toBeCloseTo(9)
  expect(game.engine.heaps.dump('navigation')).toHaveLength(1)
})

test('random points follow the seed, spread by area, and can be kept near and in reach', async () => {
  const islands = [<Floor key="a" size={[10.8, 10.8]} />, <Floor key="b" size={[5.8, 5.8]} position={[9, 0, 0]} />]
  const draws = []
  for (const seed of [1, 1, 2]) {
    const { mesh } = await start(islands, {}, { seed })
    draws.push(Array.from({ length: 1000 }, () => mesh.randomPoint()))
    const near = Array.from({ length: 50 }, () => mesh.randomPoint([4, 0, 0], 5))
    expect(near.filter((point) => point.x > 5.4 || Math.hypot(point.x - 4, point.z) > 5)).toEqual([])
  }
  expect(draws[0]).toEqual(draws[1])
  expect(draws[0]).not.toEqual(draws[2])
  expect(draws[0].filter((point) => point.x > 5.5).length / 1000).toBeCloseTo(25 / 125, 1)
})

test('a random point near a place is the same where Math’s sines differ', async () => {
  const [here, there] = [await start(<Floor />), await start(<Floor />)]
  const expected = here.mesh.randomPoint([0, 0, 0], 2)
  const { sin } = Math
  const spy = vi.spyOn(Math, 'sin').mockImplementation((angle) => sin(angle) + 1e-3)
  onTestFinished(() => spy.mockRestore())
  expect(there.mesh.randomPoint([0, 0, 0], 2)).toEqual(expected)
})

test('a version 1 file loads, and saves as it was', async () => {
  const heard = []
  const walker = <Agent position={[-4, 0, 0]} to={[4, 0, 0]} heard={heard} />
  const { game, mesh, agent } = await start(walker, { src: 'version-1.navmesh' }, { assets: SAVED })
  const ticks = until(game, () => heard.length, 300)
  expect([heard, ticks > 150, away(agent, [4, 0, 0]) < 0.03]).toEqual([['arrived'], true, true])
  expect(readNavMesh(mesh.toBytes())).toEqual(readNavMesh(saved()))
})

test('a bake with no game gives the bytes that the ref gives, with the checksum of zlib', async () => {
  const { mesh } = await start(yard)
  const bytes = mesh.toBytes()
  const { triangles, settings } = readNavMesh(bytes)
  expect(writeNavMesh(await buildNavMesh(triangles, settings))).toEqual(bytes)
  expect([...bytes.subarray(12, 16)]).toEqual([...gzipSync(bytes.subarray(16)).subarray(-8, -4)])
})

test('any cut or changed byte is refused', () => {
  const bytes = saved()
  const places = fc.nat(bytes.length - 1)
  fc.assert(
    fc.property(places, fc.integer({ min: 1, max: 255 }), (at, flip) => {
      expect(() => readNavMesh(bytes.subarray(0, at))).toThrow(/cut short|not a navmesh/)
      expect(() => readNavMesh(bytes.with(at, bytes[at] ^ flip))).toThrow(/^it (is|has) /)
    }),
    { seed: 1 },
  )
})

test.each([
  ['damaged', (bytes) => bytes.with(200, ~bytes[200]), /its checksum does not match/],
  ['newer', (bytes) => bytes.with(8, 2), /format version 2/],
  [
    'wrong',
    (bytes) => writeNavMesh({ ...readNavMesh(bytes), tiles: [new Uint8Array(200)] }),
    /refused one of its tiles/,
  ],
])('a %s file is refused by name, and the game runs on', async (_, spoil, reason) => {
  hush()
  const assets = mkdtempSync(join(tmpdir(), 'footlight-'))
  onTestFinished(() => rmSync(assets, { recursive: true }))
  writeFileSync(join(assets, 'yard.navmesh'), spoil(saved()))
  const { game, mesh } = await start(<Agent to={[1, 0, 0]} />, { src: 'yard.navmesh' }, { assets })
  await game.step(2)
  expect(logged(game)).toEqual([expect.stringContaining('Could not load the navmesh "yard.navmesh"')])
  expect(logged(game)[0]).toMatch(reason)
  expect(mesh.state).toBe('empty')
})

test('a file that no longer matches the actors inside is used, with a warning', async () => {
  hush()
  const props = { src: 'version-1.navmesh' }
  expect(logged((await start(yard, props, { assets: SAVED })).game, 'warn')).toEqual([])
  const { game, mesh } = await start(<Floor />, props, { assets: SAVED })
  expect(logged(game, 'warn')).toEqual([expect.stringMatching(/version-1.navmesh.*other static actors/)])
  expect(mesh.state).toBe('ready')
})

test("a level's file that no longer matches is to be baked again", async () => {
  hush()
  const assets = mkdtempSync(join(tmpdir(), 'footlight-'))
  onTestFinished(() => rmSync(assets, { recursive: true }))
  writeFileSync(join(assets, 'yard.navmesh'), saved())
  const level = '<level><NavMesh src="yard.navmesh"><Actor static="true" shape="plane" /></NavMesh></level>'
  writeFileSync(join(assets, 'yard.xml'), level)
  const game = await play(<Level src="/yard.xml" />, { assets })
  expect(logged(game, 'warn')).toEqual([expect.stringMatching(/other static actors.*Run "footlight bake"/)])
})

test.each([
  [<Actor key="moving" shape="plane" />, {}, /nothing to walk on. Give the actors inside it the static prop/],
  [<Floor key="steep" size={[4, 4]} rotation={[1, 0, 0]} />, {}, /nothing to walk on.*45° \(maxSlope\)/],
  [<Floor key="vast" size={[1e5, 1e5]} />, {}, /too large, at 100000 × 0 × 100000 m/],
  [yard, { agentRadius: -1 }, /has agentRadius -1. Give metres/],
  [[<Floor key="f" />, <NavLink key="l" from={[-8, 0, 0]} to={[8, 0, 0]} />], {}, /<NavLink> spans over 7.2 m/],
  [[<Floor key="f" size={[4, 4]} />, <Agent key="a" to={3} />], {}, /sent to node 3, but a <NavMesh> has no nodes/],
])('mistake %# is explained once', async (children, props, message) => {
  hush()
  const { game } = await start(children, props)
  await game.step(61)
  expect(logged(game)).toEqual([expect.stringMatching(message)])
})

test('an obstacle outside a mesh says so', async () => {
  hush()
  expect(logged(await play(<NavObstacle />))).toEqual(['<NavObstacle> has no <NavMesh> above it. Put it inside one.'])
})

test('its memory is on a heap and goes with it, and its handles stay safe', async () => {
  const { game, mesh, agent } = await start([<Floor key="f" />, <Agent key="a" to={[5, 0, 0]} />])
  await game.step(5)
  expect(game.engine.heaps.get('navigation').totals.bytes).toBeGreaterThan(1e6)
  await game.rerender(null)
  agent.moveTo([1, 0, 1])
  await game.step(5)
  expect(game.engine.heaps.dump('navigation')).toEqual([])
  expect([mesh.state, mesh.closestPoint([0, 0, 0]), mesh.randomPoint(), mesh.toBytes()]).toEqual([
    'empty',
    null,
    null,
    null,
  ])
  expect(mesh.findPath([0, 0, 0], [1, 0, 1])).toEqual({ points: [], distance: 0, complete: false })
  expect(logged(game)).toEqual([])
})
