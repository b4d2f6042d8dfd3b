import { readFileSync } from 'node:fs'
import { Actor, useFpsControls, useTick } from 'footlight'
import { prop } from 'footlight/core'
import { Physics } from 'footlight/physics'
import { Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { dropFiles } from '../editor/view/drop.js'
import { addAt } from '../editor/view/placing.js'
import { PlayScene } from '../editor/view/play-scene.js'
import { startPlace } from '../editor/view/start-place.js'
import { placePivot, TransformDrag } from '../editor/view/transform-drag.js'
import { ActorObject } from '../src/render/actor.js'
import { logged, play } from './play.js'
import { edit } from './viewport-kit.js'

const FLOOR = '<Actor name="floor" shape="box" size="20 1 20" position="0 -0.5 0" static="true" />'
const SOLID_FLOOR = FLOOR.replace('static', 'body="box" static')
const LINE = 'return { nodes = { {0, 0, 0}, {6, 0, 0} }, adjacency = { {2}, {1} } }'
const own = (component, props = {}) => ({ component, props: { name: prop.text(), position: prop.vector(), ...props } })
const file = (name, bytes) => new File([bytes], name)

test('nothing simulates or takes the camera while editing, but fire burns; playing runs the unsaved level', async () => {
  const ticked = vi.fn()
  const Hero = () => (useFpsControls({ position: [9, 0, 9] }), useTick(ticked), null)
  const components = { Physics, Hero: own(Hero) }
  const { game, view, place, session, node } = await edit(
    `${SOLID_FLOOR}<Actor name="ball" shape="box" position="0 3 0" body="box" /><Hero />
     <Emitter name="fire" preset="fire" /><TopDownCamera target="ball" />
     <NavGraph name="ways" src="ways.lua"><NavAgent name="guard" to="3" /></NavGraph>`,
    { components, files: { '/ways.lua': LINE } },
  )
  const camera = view.lens.save()
  game.engine.step(60)
  expect([place('ball').y, place('guard').x, ticked.mock.calls.length]).toEqual([3, 0, 0])
  expect(view.lens.save()).toEqual(camera)
  expect(game.engine.actor('fire').count).toBeGreaterThan(10)

  session.setProps(node('ball').id, { position: [-4, 3, 0] })
  session.setProps(node('guard').id, { position: [1, 0, 0] })
  game.engine.step(2)
  expect([place('ball').x, place('guard').x]).toEqual([-4, 1])
  session.nav.addNode('/ways.lua', [6, 0, 3], [2])
  const played = await play(<PlayScene {...{ session, components }} start={startPlace(game.engine, view.lens)} />)
  played.engine.step(600)
  expect(played.engine.actor('ball').position.distanceTo(new Vector3(-4, 0.5, 0))).toBeLessThan(0.05)
  expect(played.engine.actor('guard').position.distanceTo(new Vector3(6, 0, 3))).toBeLessThan(0.3)
  expect(played.engine.actor('player').position.x).toBeCloseTo(9)
  expect(place('ball').y).toBe(3)
})

test("the default player starts on the floor, even from outside it, and in a level's own physics", async () => {
  const components = { Physics }
  const { game, view, session } = await edit(`<Physics gravity="0 -20 0">${SOLID_FLOOR}</Physics>`, { components })
  view.lens.look(new Vector3(0.6, 0.4, 0.7), 60)
  const played = await play(<PlayScene {...{ session, components }} start={startPlace(game.engine, view.lens)} />)
  played.engine.step(90)
  expect(played.engine.actor('player').position.y).toBeCloseTo(0, 1)
})

test("the default player is in a level's own physics when a lightmap has been put round that", async () => {
  const components = { Physics }
  const { session } = await edit(`<Lightmap><Physics>${SOLID_FLOOR}</Physics></Lightmap>`, { components })
  const played = await play(<PlayScene {...{ session, components }} start={{ position: [0, 1, 0], yaw: 0 }} />)
  played.engine.step(90)
  expect(played.engine.actor('player').position.y).toBeCloseTo(0, 1)
})

test("clicks and boxes select meshes, markers and a game's own components", async () => {
  const Door = (props) => <Actor {...props} shape="box" />
  const { click, selected, pointer, spot } = await edit(
    `${FLOOR}<Actor name="group" position="-6 0 0"><Actor name="crate" shape="box" position="0 0.5 3" static="true" /></Actor>
     <Door name="door" position="4 0.5 0" /><Light name="lamp" position="4 3 0" />`,
    { components: { Door: own(Door) } },
  )
  for (const name of ['crate', 'group', 'door', 'lamp', 'floor']) {
    click(name)
    expect(selected()).toEqual([name])
  }
  click('door', { shift: true })
  click('floor', { command: true })
  expect(selected()).toEqual(['door'])
  click([0, 9, -30])
  expect(selected()).toEqual([])
  pointer.down({ x: spot('lamp').x - 80, y: spot('lamp').y - 30 })
  pointer.move({ x: spot('door').x + 80, y: spot('door').y + 60 })
  pointer.up()
  expect(selected()).toEqual(['door', 'lamp'])
})

test('a component that throws is left out alone, and comes back when its props are mended', async () => {
  const Fuse = ({ lit, name }) => {
    if (lit) throw new Error('bang')
    return <Actor name={name} shape="box" />
  }
  const quiet = vi.spyOn(console, 'error').mockImplementation(() => {})
  const { game, session, node, view } = await edit(`${FLOOR}\n<Fuse name="fuse" />`, {
    components: { Fuse: own(Fuse, { lit: prop.boolean() }) },
  })
  session.setProps(node('fuse').id, { lit: true })
  view.settle()
  quiet.mockRestore()
  expect(logged(game)).toEqual(['hall.xml:3:1 <Fuse> threw: bang'])
  expect([game.engine.find('fuse'), game.engine.find('floor')?.name]).toEqual([undefined, 'floor'])
  expect(view.markers.list().map(({ id }) => id)).toEqual([node('fuse').id])
  session.undo()
  view.settle()
  expect(game.engine.find('fuse')).toBeDefined()
})

test('a dropped model stands on the surface, and mends an actor that was missing it', async () => {
  const { game, view, session, node, spot } = await edit(FLOOR)
  session.add({ type: 'Actor', props: { name: 'lost', model: 'guard.glb', position: [-5, 0, 0] } })
  await game.engine.loaded()
  expect((game.engine.actor('lost') as ActorObject).content!.failed).toBe(true)
  await dropFiles(view, spot([2.1, 0, 3.9]), [file('guard.glb', readFileSync('stories/public/guard.glb'))])
  await game.engine.loaded()
  expect(node('guard').props).toEqual({ name: 'guard', model: 'guard.glb', position: [2, 0, 4] })
  expect((game.engine.actor('lost') as ActorObject).content!.failed).toBe(false)

  await dropFiles(view, spot([0, 0, 0]), [file('pit.obj', 'v 0 -1 0\nv 1 1 0\nv 0 1 1\nf 1 2 3')])
  expect(node('pit').props.position).toEqual([0, 1, 0])
  const { tree } = session.state
  await dropFiles(view, spot([0, 0, 0]), [file('notes.txt', 'hello')])
  expect(session.state.notice!.message).toMatch(/^Nothing was added/)
  await dropFiles(view, spot([0, 0, 0]), [file('bad.glb', 'hello')])
  expect(logged(game).at(-1)).toContain('bad.glb')
  expect(session.state.tree).toBe(tree)
})

test('a new thing keeps its height over the surface, and stands off a wall', async () => {
  const { view, node, spot } = await edit(`${FLOOR}<Actor shape="box" size="10 6 1" position="0 3 -5" />`)
  const crate = (name) => ({ type: 'Actor', props: { name, shape: 'box', position: [0, 0.5, 0] } })
  addAt(view, spot([1.05, 0, 2]), crate('a'))
  addAt(view, spot([-2, 3.1, -4.5]), crate('b'))
  expect([node('a').props.position, node('b').props.position]).toEqual([
    [1, 0.5, 2],
    [-2, 3, -4],
  ])
})

test('the nav tool makes a graph, and places, links and moves its nodes', async () => {
  const { session, files, click, pointer, spot } = await edit(FLOOR)
  const links = () => session.state.graphs.get('/hall-nav.lua')!.map(({ reachable }) => reachable)
  session.setTools({ tool: 'nav' })
  await pointer.nav.click(spot([0, 0, 0]))
  click([4, 0, 0])
  click([4, 0, 4])
  expect(links()).toEqual([[2], [1, 3], [2]])
  click([0, 0, 0], { command: true, shift: true })
  expect(links()).toEqual([[2], [1, 3], [2, 1]])
  click([4, 0, 0], { command: true })
  expect(links()).toEqual([[2], [1], [1]])
  pointer.down(spot([4, 0, 4]))
  pointer.move(spot([5, 0, 5]))
  pointer.move(spot([-3, 0, 6]))
  pointer.up()
  await session.save()
  expect(new TextDecoder().decode(files.contents.get('/hall-nav.lua'))).toMatch(/-3, 0, 6/)
  for (let i = 0; i < 6; i++) session.undo()
  expect([session.size, session.state.undoLabel]).toEqual([1, undefined])
})

test("a sky is back at its hour when a day's length is undone", async () => {
  const { game, session, node } = await edit('<Skybox name="sky" hour="10" />')
  session.setProps(node('sky').id, { dayLength: 4 })
  await game.step(60)
  expect(game.engine.actor('sky').hour).toBeCloseTo(16, 0)
  session.undo()
  await game.step(1)
  expect(game.engine.actor('sky').hour).toBe(10)
})

test('an emitter shows the burst that it is given', async () => {
  const { game, session, node } = await edit('<Emitter name="puff" rate="0" />')
  await game.step(1)
  session.setProps(node('puff').id, { burst: 40 })
  await game.step(2)
  expect(game.engine.actor('puff').count).toBe(40)
})

test('an idle view draws nothing, and fire stops when nobody is there', async () => {
  const { game, view, session } = await edit(FLOOR)
  const framesIn = (seconds) => {
    const before = game.engine.stats.frames
    for (let i = 0; i < seconds * 60; i++) view.pacing.pass(1 / 60)
    return game.engine.stats.frames - before
  }
  game.engine.manual = false
  expect(framesIn(1)).toBeGreaterThan(0)
  expect(framesIn(5)).toBe(0)
  session.add({ type: 'Light', props: { flicker: true } })
  framesIn(1)
  expect(framesIn(2)).toBe(60)
  framesIn(20)
  expect(framesIn(5)).toBe(0)
})

test('among 5,000 actors, selecting renders none, a drag renders one, and both keep the batches', async () => {
  const crate = (_, i) =>
    `<Actor name="c${i}" shape="box" position="${2 * (i % 70)} 0 ${2 * Math.floor(i / 70)}" static="true" />`
  const { game, view, session, gizmo, select, place, node } = await edit(Array.from({ length: 5000 }, crate).join('\n'))
  const drawCalls = () => (view.settle(), game.engine.step(0), game.engine.stats.drawCalls)
  const before = drawCalls()
  // Each render of an <Actor> calls it once.
  const renders = vi.spyOn(ActorObject.prototype, 'setLook')
  select('c2500')
  expect([drawCalls(), renders.mock.calls.length]).toEqual([before, 0])
  placePivot(view, gizmo.pivot)
  const drag = new TransformDrag(view, gizmo.pivot)
  for (const y of [1, 2, 3]) {
    gizmo.pivot.position.y = y
    drag.update()
    expect(place('c2500').y).toBe(y)
  }
  drag.end()
  session.undo()
  expect(drawCalls()).toBeLessThanOrEqual(before + 1)
  expect(renders.mock.contexts.map((actor) => (actor as ActorObject).name)).toEqual(Array(4).fill('c2500'))
  expect(before).toBeGreaterThan(0)
  session.remove([node('c7').id])
  view.settle()
  expect([renders.mock.calls.length, game.engine.find('c7')]).toEqual([4, undefined])
  expect(before).toBeLessThan(100)
  renders.mockRestore()
}, 30_000)

test('a level gets a work light only while nothing lights it from all round', async () => {
  const lamp = '<Light position="0 2 0"/>'
  const lit = async (elements) => !!(await edit(elements)).game.scene.getObjectByName('work light')
  expect([await lit(lamp), await lit(`${lamp}<Actor><Light type="ambient"/></Actor>`)]).toEqual([true, false])
})
