import { Physics } from 'footlight/physics'
import { expect, test } from 'vitest'
import { PRESETS } from '../editor/panels/presets.js'
import { dropFiles } from '../editor/view/drop.js'
import { addAt } from '../editor/view/placing.js'
import { placePivot } from '../editor/view/transform-drag.js'
import { finish } from '../src/formats/steps.js'
import { Survey } from '../src/navigation/mesh/survey.js'
import { edit } from './viewport-kit.js'

const FLOOR = '<Actor name="floor" shape="box" size="20 1 20" position="0 -0.5 0" static="true" />'

/** A triangle that reaches `depth` below its origin, with its corners in `data`. */
function download(depth: number, folder = '', data = 'scene.bin'): File[] {
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    buffers: [{ uri: data, byteLength: 36 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, -depth, 0], max: [1, 1, 0] }],
  }
  return [
    new File(['Free to use.'], `${folder}license.txt`),
    new File([JSON.stringify(gltf)], `${folder}scene.gltf`),
    new File([new Float32Array([0, -depth, 0, 1, 0, 0, 0, 1, 0])], folder + data),
  ]
}

test('dropped models whose parts have the same names each keep their own', async () => {
  const { view, session, files, spot } = await edit(FLOOR)
  const drops = [
    download(1),
    download(2),
    download(3, 'old cart/', 'data/a.bin'),
    download(4, 'old cart/', 'data/a.bin'),
  ]
  let told = 0
  view.copied.add(() => void told++)
  for (const [i, dropped] of [...drops, drops[1]].entries()) await dropFiles(view, spot([2 * i - 4, 0, 4]), dropped)
  expect(session.state.tree.nodes.slice(1).map(({ props }) => [props.model, props.position[1]])).toEqual([
    ['scene.gltf', 1],
    ['scene/scene.gltf', 2],
    ['old%20cart/scene.gltf', 3],
    ['old%20cart-2/scene.gltf', 4],
    ['scene/scene.gltf', 2],
  ])
  expect(session.state.tree.nodes[3].props.name).toBe('old cart')
  expect(files.contents.has('/old%20cart/data/a.bin')).toBe(true)
  expect([files.contents.size, told]).toEqual([9, 5])
})

test('a box takes a whole without its parts, and not a group that reaches outside it', async () => {
  const { pointer, spot, selected } = await edit(`${FLOOR}
    <Actor name="crate" shape="box" position="0 0.5 0"><Actor name="lid" shape="box" position="0 0.2 0" /></Actor>
    <Actor name="row"><Actor name="near" shape="box" /><Actor name="far" shape="box" position="9 0 -9" /></Actor>`)
  const { x, y } = spot('crate')
  pointer.down({ x: x - 70, y: y - 70 })
  pointer.move({ x: x + 70, y: y + 70 })
  pointer.up()
  expect(selected()).toEqual(['crate', 'near'])
})

test('the first navmesh takes in the level, in one step', async () => {
  const { view, session, node, spot } = await edit(FLOOR)
  const { tree } = session.state
  const id = addAt(view, spot([0, 0, 0]), { type: 'NavMesh' })
  expect([session.parentOf(node('floor').id)?.id, ...session.state.selection]).toEqual([id, id])
  session.undo()
  expect(session.state.tree).toEqual(tree)
})

test("an agent's gizmo is where its patrol starts, its body selects it, and a new one patrols the selected nodes", async () => {
  const { click, selected, view, node, session, spot } = await edit(
    `${FLOOR}<NavGraph src="g.lua">
      <NavAgent name="guard" patrol="2 1"><Actor shape="box" position="0 4 0" /></NavAgent>
    </NavGraph>`,
    { files: { '/g.lua': 'return { nodes = { {0, 0, 0}, {6, 0, 0} }, adjacency = { {2}, {1} } }' } },
  )
  expect(view.poseOf(node('guard').id)!.origin.toArray()).toEqual([6, 0, 0])
  click([6, 4, 0])
  expect(selected()).toEqual(['guard'])
  session.nav.select('/g.lua', [2, 1])
  expect(session.node(addAt(view, spot([0, 0, 3]), { type: 'NavAgent' }))!.props.patrol).toEqual([2, 1])
})

test('an agent stays where its patrol starts, when that changes and when its position is taken away', async () => {
  const { session, node, place, view, gizmo, select } = await edit(
    '<NavGraph src="g.lua"><Actor name="squad"><NavAgent name="guard" patrol="2 1" /></Actor></NavGraph>',
    { files: { '/g.lua': 'return { nodes = { {1, 0, 0}, {6, 0, 0} }, adjacency = { {2}, {1} } }' } },
  )
  const { id } = node('guard')
  session.nav.moveNodes('/g.lua', new Map([[2, [7, 0, 0]]]))
  expect(place('guard').x).toBe(7)
  session.setProps(id, { patrol: [1, 2] })
  expect(place('guard').x).toBe(1)
  session.setProps(node('squad').id, { scale: 2 })
  expect(place('guard').x).toBe(1)
  session.setProps(id, { position: [2, 0, 0] })
  expect(place('guard').x).toBe(4)
  session.undo()
  expect(place('guard').x).toBe(1)

  select('guard')
  placePivot(view, gizmo.pivot)
  gizmo.begin()
  gizmo.pivot.position.x = 3
  gizmo.update()
  expect(place('guard').x).toBe(3)
  gizmo.cancel()
  expect(place('guard').x).toBe(1)
})

test("an agent starts again when its graph is edited or swapped, and the graph's other children stay", async () => {
  const graphAt = (x) => `return { nodes = { {${x}, 0, 0} }, adjacency = { {} } }`
  const { game, session, node, place } = await edit(
    `<NavGraph name="ways" src="a.lua"><Actor name="wall" shape="box" /><NavAgent name="guard" patrol="1" /></NavGraph>
     <NavGraph src="b.lua" />`,
    { files: { '/a.lua': graphAt(1), '/b.lua': graphAt(5) } },
  )
  const wall = game.engine.actor('wall').id
  session.nav.moveNodes('/a.lua', new Map([[1, [2, 0, 0]]]))
  expect([place('guard').x, game.engine.actor('wall').id]).toEqual([2, wall])
  session.setProps(node('ways').id, { src: 'b.lua' })
  expect(place('guard').x).toBe(5)
})

test('a body inside another goes with it, while the colliders are shown', async () => {
  const { game, session, node, place } = await edit(
    `<Physics debug="true">
       <Actor name="cart" shape="box" body="box"><Actor name="keg" shape="box" position="0 2 0" body="box" /></Actor>
     </Physics>`,
    { components: { Physics } },
  )
  await game.step(2)
  session.setProps(node('cart').id, { position: [4, 0, 0] })
  await game.step(2)
  expect(place('keg').x).toBeCloseTo(4)
})

test('a wall that is put in a group is still one to bake', async () => {
  const { game, view, session } = await edit('')
  const preset = (name) => PRESETS.find(({ label }) => label === name)!.thing
  session.add(preset('Wall'), { parent: session.add(preset('Group'))[0] })
  view.settle()
  expect(finish(new Survey(game.engine.scene).triangles(1.8)).length).toBeGreaterThan(0)
})
