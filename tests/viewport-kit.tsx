import { Vector3 } from 'three'
import { expect } from 'vitest'
import { EditScene } from '../editor/view/edit-scene.js'
import type { Tools } from '../editor/view/listen.js'
import type { ComponentDescription } from '../src/contracts/descriptions.js'
import { memoryFiles } from '../src/editing/memory-files.js'
import { EditSession } from '../src/editing/session.js'
import { play, quiet } from './play.js'

/** The editor's view of some elements, with no page. */
export async function edit(elements: string, { components = {}, files: more = {} } = {}) {
  const files = memoryFiles({ '/hall.xml': `<level>\n${elements}\n</level>`, ...more })
  const described = Object.entries<ComponentDescription>(components).filter(([, each]) => each.props)
  const session = new EditSession({ src: '/hall.xml', files, components: Object.fromEntries(described), drafts: false })
  let tools!: Tools
  const onTools = (made) => void (tools = made)
  const game = quiet(await play(<EditScene {...{ session, components, onTools }} gameView={false} />))
  const { view, pointer } = tools
  expect(session.state.problems).toEqual([])
  view.frame()
  const all = (nodes = session.state.tree.nodes) => nodes.flatMap((node) => [node, ...all(node.children)])
  const node = (name) => all().find(({ props }) => props.name === name)
  const place = (name) => (view.settle(), game.engine.actor(name).getWorldPosition(new Vector3()))
  /** Where a named thing, or a point, is in the view. */
  const spot = (at) => view.lens.project(typeof at === 'string' ? place(at) : new Vector3(...at))!
  return {
    ...tools,
    game,
    session,
    files,
    node,
    place,
    spot,
    select: (...names) => (session.select(names.map((name) => node(name).id)), view.settle()),
    selected: () => session.state.selection.map((id) => session.node(id)!.props.name),
    click: (at, keys = {}) => {
      pointer.down({ ...spot(at), ...keys })
      pointer.up()
    },
  }
}
