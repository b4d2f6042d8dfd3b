import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import type { LightObject } from '../src/lighting/light-node.js'
import { edit } from './viewport-kit.js'

const GROUP = '<Actor name="group" position="5 1 -3" rotation="20 90 0" scale="2" />'
const files = { '/g.lua': 'return { nodes = { {1, 0, 0}, {6, 0, 2} }, adjacency = { {2}, {1} } }' }
const about = (point) => point.toArray().map((each) => expect.closeTo(each, 4))

test.each([
  'type="spot" position="0 4 0" target="2 0 1"',
  'type="spot" position="3 4 0"',
  'type="sun" position="3 4 0"',
  'type="spot"',
])('a light with %s points the same way from a new parent', async (props) => {
  const { game, view, session, node } = await edit(`${GROUP}<Light name="lamp" ${props} />`)
  const aim = (way = new Vector3()) => (
    view.settle(),
    (game.engine.actor('lamp') as LightObject).getDirection(way),
    way
  )
  const before = about(aim())
  session.reparent([node('lamp').id], { parent: node('group').id })
  expect(aim().toArray()).toEqual(before)
  session.reparent([node('lamp').id], {})
  expect(aim().toArray()).toEqual(before)
})

test("a camera's place, which is in the level's space, is not changed for a new parent", async () => {
  const { session, node } = await edit(`<CinematicCamera position="1 2 3" target="0 0 0" />${GROUP}`)
  const [{ id, props }] = session.state.tree.nodes
  session.reparent([id], { parent: node('group').id })
  expect(session.node(id)!.props).toEqual(props)
})

test.each(['2 1', '5.5 0 2; 1 0 0'])(
  'an agent with the patrol %s, and what joins it, keep their places',
  async (patrol) => {
    const { session, node, place } = await edit(
      `<NavGraph src="g.lua" position="0 0 10">${GROUP}<NavAgent name="guard" patrol="${patrol}" /></NavGraph>
     <Actor name="hat" shape="box" position="6 2 12" />`,
      { files },
    )
    session.reparent([node('guard').id], { parent: node('group').id })
    expect(place('guard').toArray()).toEqual(about(new Vector3(6, 0, 12)))
    expect(node('guard').props.position).toBeUndefined()
    session.reparent([node('hat').id], { parent: node('guard').id })
    expect(place('hat').toArray()).toEqual(about(new Vector3(6, 2, 12)))
    session.reparent([node('hat').id], {})
    expect(place('hat').toArray()).toEqual(about(new Vector3(6, 2, 12)))
  },
)

test.each([
  ['a graph with no nodes yet', 'NavGraph', 'src="new.lua"'],
  ['a navmesh', 'NavMesh', ''],
  ['nothing', 'Actor', ''],
])('what joins an agent that has %s to walk on keeps its place, whatever the patrol', async (_, type, props) => {
  const patrols = ['', '1', '6 0 2;', '6 0 2; 1']
  const agents = patrols.map((patrol, i) => `<NavAgent name="guard${i}" patrol="${patrol}" />`)
  const { game, session, node, place } = await edit(
    `<${type} name="ground" ${props}><Actor shape="plane" size="30" static="true" /></${type}>
     <Actor name="hat" position="1 2 3" />`,
  )
  session.paste(agents.join(''), { parent: node('ground').id })
  await game.step(1)
  for (const i of patrols.keys()) {
    session.reparent([node('hat').id], { parent: node(`guard${i}`).id })
    expect(place('hat').toArray(), patrols[i]).toEqual(about(new Vector3(1, 2, 3)))
  }
})

test('an agent has the same goal from a new parent', async () => {
  const { game, view, session, node } = await edit(
    `<NavGraph src="g.lua">${GROUP}<NavAgent name="guard" to="6 0 2" /></NavGraph>`,
    { files },
  )
  session.reparent([node('guard').id], { parent: node('group').id })
  view.settle()
  const goal = new Vector3().fromArray(node('guard').props.to)
  expect(game.engine.actor('group').localToWorld(goal).toArray()).toEqual(about(new Vector3(6, 0, 2)))
})

test("an agent that lands on its new parent's origin does not jump to its patrol", async () => {
  const { session, node, place } = await edit(
    `<NavGraph src="g.lua">${GROUP}<NavAgent name="guard" position="5 1 -3" patrol="2 1" /></NavGraph>`,
    { files },
  )
  session.reparent([node('guard').id], { parent: node('group').id })
  expect(place('guard').toArray()).toEqual(about(new Vector3(5, 1, -3)))
})
