import { Actor, Level, useEngine } from 'footlight'
import { consoleSink, prop } from 'footlight/core'
import { NavMesh } from 'footlight/navmesh'
import { Physics } from 'footlight/physics'
import { writeFileSync } from 'node:fs'
import { StrictMode, use } from 'react'
import { Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { BuiltIns } from '../components/level/built-in.js'
import { BUILT_IN } from '../src/level/descriptions/built-in.js'
import { scratch, TRIANGLE } from './cli.js'
import { logged, play } from './play.js'

const level = (body) => `<level>\n${body}\n</level>`
const worldOf = (object) => object.getWorldPosition(new Vector3()).toArray()
const FLOOR = '<Actor name="floor" shape="box" size="20 1 20" position="0 -0.5 0" static="true"/>'
const HALL = `<level version="1" name="hall">
  <Light type="ambient" intensity="0.1"/>
  <Actor name="floor" shape="box" size="20 1 20" position="0 -0.5 0" static="true" body="box" material.color="#8a8175"/>
  <Actor name="crate" shape="box" position="0 2 -3" rotation="0 45 0" body="box" tags="loot wood"/>
  <Light name="torch" position="2 2 0" range="8" intensity="20" color="#ffaa55" flicker="true" shadow="true">
    <Emitter preset="fire"/>
  </Light>
</level>`

function Quiet() {
  useEngine().log.removeSink(consoleSink)
  return null
}

async function open(files, element) {
  const at = scratch(files)
  const quietly = (scene) => (
    <>
      <Quiet />
      {scene}
    </>
  )
  const game = await play(quietly(element), { assets: at() })
  return { game, engine: game.engine, at, show: (scene) => game.rerender(quietly(scene)) }
}

test('a level plays inside <Physics>, where it is put, and onLoad comes once', async () => {
  const onLoad = vi.fn()
  const { game, engine } = await open(
    { 'a.xml': HALL },
    <StrictMode>
      <Physics>
        <Level src="a.xml" position={[100, 5, 0]} onLoad={onLoad} />
      </Physics>
    </StrictMode>,
  )
  expect(onLoad).toHaveBeenCalledOnce()
  await game.step(90)
  expect(worldOf(engine.actor('hall/crate'))).toEqual([100, 5.5, -3].map((each) => expect.closeTo(each, 1)))
  expect(engine.tagged('loot')).toEqual([engine.actor('crate')])
  expect(engine.actor('torch').children[0].component).toBe('Emitter')
  expect(engine.log.entries).toEqual([])
})

test('onLoad and onReady wait for its models, whose paths are relative to the file', async () => {
  const at = scratch({ 'maps/a.xml': level('<Actor name="t" model="../t.obj"/>'), 't.obj': TRIANGLE })
  const seen = []
  function Scene() {
    const engine = useEngine()
    return <Level src="/maps/a.xml" onLoad={() => seen.push(['load', engine.actor('t').loaded])} />
  }
  const onReady = (engine) => seen.push(['ready', engine.actor('a/t').loaded])
  expect(logged(await play(<Scene />, { assets: at(), onReady }))).toEqual([])
  expect(seen).toEqual([
    ['load', true],
    ['ready', true],
  ])
})

test('the sample is the same scene as XML and as scene settings', async () => {
  const round = (numbers) => numbers.map((each) => Math.round(each * 100) + 0)
  const survey = async (src) => {
    const game = await play(<Level src={`cloister/${src}`} />, { assets: 'stories/public' })
    expect(game.engine.log.entries).toEqual([])
    const found = []
    game.engine.actor('cloister').traverse((object) => {
      const { component, material, geometry, kind, color, intensity, range, decay, shadow } = object
      object.updateWorldMatrix(true, false)
      const place = round(object.matrixWorld.elements)
      if (component === 'Light') found.push({ place, kind, color, range, decay, shadow, strength: round([intensity]) })
      if (!geometry) return
      const { name, map, normalMap, roughness } = material
      const tiles = [map, normalMap].map((each) => each && [each.name, ...each.repeat])
      found.push({ place, corners: geometry.attributes.position.count, name, tiles, roughness })
    })
    return found
  }
  const xml = await survey('cloister.xml')
  expect(await survey('cloister.scene')).toEqual(xml)
  // Tiling adjusts the model's own maps.
  expect(xml[0].tiles).toEqual([
    ['flags.jpg', 8, 8],
    ['flags-normal.jpg', 8, 8],
  ])
  expect(xml.length).toBeGreaterThan(20)
})

test('a heap lists what its level alone uses, and unloading leaves nothing', async () => {
  const files = {
    'a.xml': level(
      '<Actor model="own.obj"/><Actor model="both.obj"/><Actor shape="sphere" name="ball" body="sphere"/>',
    ),
    'b.xml': level('<Actor name="t" model="both.obj"/>'),
    'own.obj': TRIANGLE,
    'both.obj': TRIANGLE,
  }
  const scene = (...names) => (
    <Physics>
      {names.map((name) => (
        <Level key={name} src={`${name}.xml`} />
      ))}
    </Physics>
  )
  const { game, engine, show } = await open(files, scene('a', 'b'))
  await game.step()
  const models = (heap) =>
    engine.heaps.dump(heap).flatMap(({ kind, name }) => (kind === 'geometry' && /^\w+\.obj/.exec(name)) || [])
  expect(['level:a', 'level:b', 'assets'].map(models)).toEqual([['own.obj'], [], ['both.obj']])
  expect(engine.heaps.dump('level:a')).toContainEqual(expect.objectContaining({ kind: 'body', name: 'ball' }))

  const freed = vi.fn()
  engine.actor('b/t').traverse(({ geometry }) => geometry?.addEventListener('dispose', freed))
  await show(scene('b'))
  expect(engine.heaps.names).not.toContain('level:a')
  expect(['level:b', 'assets'].map(models)).toEqual([['both.obj'], []])
  expect(freed).not.toHaveBeenCalled()

  await show(scene())
  expect(freed).toHaveBeenCalled()
  expect(engine.heaps.dump().filter(({ heap }) => heap !== 'engine')).toEqual([])
  expect(logged(game)).toEqual([])
})

test('agents, joints and cameras mean the actors of their own level', async () => {
  const room = level(`<NavMesh>${FLOOR}
    <Actor name="bait" position="0 0 5"/>
    <NavAgent name="guard" chase="bait" sight.viewAngle="360"/>
  </NavMesh>
  <Actor name="lamp" shape="box" position="5 5 5" body="box"/>
  <Joint type="fixed" from="lamp"/>
  <TopDownCamera target="bait"/>`)
  const { game, engine } = await open(
    { 'room.xml': room },
    <Physics>
      <Level src="room.xml" name="west" />
      <Level src="room.xml" name="east" position={[40, 0, 0]} />
    </Physics>,
  )
  await game.step(150)
  for (const side of ['west', 'east']) {
    const [guard, bait] = ['guard', 'bait'].map((name) => new Vector3(...worldOf(engine.actor(`${side}/${name}`))))
    expect(guard.distanceTo(bait)).toBeLessThan(2)
    expect(worldOf(engine.actor(`${side}/lamp`))[1]).toBeCloseTo(5, 1)
  }
  expect(game.camera.position.x).toBeCloseTo(40)
  expect(engine.log.entries).toEqual([])
})

test('every component that a file may name can be mounted', async () => {
  const builtIns = new BuiltIns()
  const types = Object.keys(BUILT_IN).filter((type) => type !== 'Level')
  await builtIns.load(types.map((type) => ({ type, children: [] })))
  expect(types.filter((type) => !builtIns.get(type))).toEqual([])
})

test("a game's components and shaders reach the levels inside a level, and may suspend", async () => {
  const key = Promise.resolve('iron')
  const Door = ({ angle }) => <Actor name={`${use(key)} door`} rotation={[0, angle, 0]} />
  const { game, engine } = await open(
    {
      'keep.xml': level('<Level src="in/cell.xml"/><Level src="old.scene"/>'),
      'in/cell.xml': level('<Door angle="90"/>'),
      'old.scene': '{actor}=t.obj |\n{actorshader}=fx\\Lava.fxo |',
      't.obj': TRIANGLE,
    },
    <Level
      src="keep.xml"
      components={{ Door: { component: Door, props: { angle: prop.angle() } } }}
      shaders={{ lava: { emissive: 'red' } }}
    />,
  )
  expect(engine.actor('keep/cell/iron door').rotation.y).toBeCloseTo(Math.PI / 2)
  expect(engine.actor('keep/old').getObjectByProperty('isMesh', true).material.emissive.getHex()).toBe(0xff0000)
  expect(game.engine.log.entries).toEqual([])
})

test('a navmesh round a level waits for it', async () => {
  const { engine } = await open(
    { 'a.xml': level(FLOOR) },
    <NavMesh name="mesh">
      <Level src="a.xml" />
    </NavMesh>,
  )
  expect(engine.actor('mesh').findPath([-5, 0, 0], [5, 0, 0]).complete).toBe(true)
  expect(engine.log.entries).toEqual([])
})

test.each([
  ['a misspelling', '<Light rang="3"/>', /a\.xml:3:\d+ .*"rang".*"range"/, true],
  ['broken XML', '<Light', /a\.xml:\d:\d/, false],
  ['a trigger with no physics', '<Trigger/>', /a\.xml:3:1 <Trigger> has no <Physics>/, false],
  ['a component that throws', '<Actor><Bomb/></Actor>', /a\.xml:3:8 <Bomb> threw: bang/, false],
])('%s is reported with its place, and the game runs on', async (_, line, message, restShown) => {
  const silenced = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => silenced.mockRestore())
  const Bomb = () => {
    throw new Error('bang')
  }
  const onError = vi.fn()
  const { game, engine } = await open({ 'a.xml': level(`${FLOOR}\n${line}`) }, [
    <Level key="a" src="a.xml" components={{ Bomb }} onError={onError} />,
    <Actor key="b" name="outside" />,
  ])
  await game.step(2)
  expect(logged(game)).toEqual([expect.stringMatching(message)])
  expect(onError.mock.calls).toEqual([[expect.objectContaining({ message: expect.stringMatching(message) })]])
  expect([engine.tick, !!engine.find('outside'), !!engine.find('floor')]).toEqual([2, true, restShown])
})

test('a missing file, a level inside itself and two of one name are reported', async () => {
  const { game } = await open({ 'a.xml': level('<Level src="a.xml"/>') }, [
    <Level key={1} src="gone.xml" />,
    <Level key={2} src="a.xml" />,
    <Level key={3} src="a.xml" />,
  ])
  expect(logged(game).toSorted()).toEqual([
    expect.stringContaining('A level holds itself: a.xml → a.xml'),
    expect.stringContaining('Could not load the level "gone.xml"'),
  ])
  expect(logged(game, 'warn')).toEqual([expect.stringContaining('Two levels are named "a"')])
})

test('saving updates the scene in place, and a bad save leaves it as it was', async () => {
  const file = (more) =>
    level(`${more}\n<Actor name="crate" shape="box" position="0 2 0"/><Actor shape="box" tags="x"/>`)
  let heard
  const { game, engine, at } = await open(
    { 'a.xml': file('<Light name="torch" range="8"/><Actor name="old"/>') },
    <Level src="a.xml" watch onLoad={() => heard?.()} onError={() => heard?.()} />,
  )
  const save = (text) =>
    new Promise((resolve) => {
      heard = resolve
      writeFileSync(at('a.xml'), text)
    })
  const kept = () => [engine.actor('crate'), engine.actor('torch'), ...engine.tagged('x')].map(({ id }) => id)
  const before = kept()
  engine.actor('crate').position.x = 7

  await save(file('<Actor name="new"/><Light name="torch" range="3"/>'))
  expect(kept()).toEqual(before)
  expect([engine.actor('crate').position.x, engine.actor('torch').range]).toEqual([7, 3])
  expect([!!engine.find('old'), !!engine.find('new')]).toEqual([false, true])

  await save(file('<Ligt name="torch"/>'))
  expect(kept()).toEqual(before)
  expect(logged(game)).toEqual([expect.stringMatching(/a\.xml:2:1 .*Light/)])
})

const PLACED = { position: [100, 5, -30], rotation: [0, Math.PI / 2, 0] } as const

test.each([
  '<CinematicCamera position="1 2 3" target="0 1 0"/>',
  '<CinematicCamera path="4 2 0; 4 3 -4; 0 2 -6" duration="1"/>',
  '<CinematicCamera path="4 2 0; 0 2 -6" target="floor" duration="1"/>',
])('%s moves and turns with its level', async (camera) => {
  const files = { 'a.xml': level(FLOOR + camera) }
  const home = await open(files, <Level src="a.xml" />)
  const away = await open(files, <Level src="a.xml" {...PLACED} />)
  const { matrixWorld } = away.engine.actor('a')
  for (const ticks of [0, 30]) {
    await home.game.step(ticks)
    await away.game.step(ticks)
    const expected = home.game.camera.matrixWorld.clone().premultiply(matrixWorld)
    expect(away.game.camera.matrixWorld.elements).toEqual(expected.elements.map((each) => expect.closeTo(each, 6)))
  }
})

test.each(['TopDownCamera', 'ThirdPersonCamera'])(
  "a point that a level's <%s> follows is in that level",
  async (type) => {
    const { game } = await open({ 'a.xml': level(`<${type} target="0 0 -2"/>`) }, <Level src="a.xml" {...PLACED} />)
    await game.step(1)
    expect(game.camera.position.x).toBeCloseTo(98)
  },
)

test("a joint's anchor on the world moves and turns with its level", async () => {
  const lamp = '<Actor name="lamp" shape="sphere" position="2 3 0" body="sphere"/>'
  const { game } = await open(
    { 'a.xml': level(`${lamp}<Joint type="rope" from="lamp" toAnchor="2 4 0" length="2"/>`) },
    <Physics>
      <Level src="a.xml" {...PLACED} />
    </Physics>,
  )
  await game.step(90)
  expect(game.actor('lamp').position.toArray()).toEqual([2, 2, 0].map((each) => expect.closeTo(each, 1)))
})
