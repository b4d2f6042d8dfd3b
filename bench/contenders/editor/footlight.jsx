import { createRoot } from 'react-dom/client'
import { Workbench } from '../../../editor/panels/workbench.js'
import { Viewport } from '../../../editor/view/viewport.js'
import { memoryFiles } from '../../../src/editing/memory-files.js'
import { EditSession } from '../../../src/editing/session.js'
import { Stage } from '../../../src/scene/stage.js'

const crate = (_, i) =>
  `<Actor name="c${i}" shape="box" position="${2 * (i % 70)} 0 ${2 * Math.floor(i / 70)}" static="true"/>`

export default async function setUp({ action, count }, host) {
  const files = memoryFiles({ '/yard.xml': `<level>${Array.from({ length: count }, crate).join('\n')}</level>` })
  const session = new EditSession({ src: '/yard.xml', files, drafts: false })
  const engine = await new Promise((resolve) => {
    host.addEventListener('footlight:engine', (event) => resolve(event.detail))
    createRoot(host).render(
      <Workbench session={session}>{(view) => <Viewport {...view} session={session} />}</Workbench>,
    )
  })
  await engine.loaded()
  // Software WebGL would take the processor from what is being timed.
  engine.host.draw = () => {}
  const ids = session.state.tree.nodes.map(({ id }) => id)
  const held = ids[count / 2]
  const lift = (y) => session.setProps(held, { position: [0, y, 0] })
  const actions = {
    select: (index) => session.select([ids[(index * 37) % count]]),
    drag: (index) => lift(index / 4),
    undo: (index) => (index % 2 ? session.redo() : session.undo()),
  }
  session.select([held])
  lift(-1)
  if (action === 'drag') session.begin('Move')
  return {
    frame(index) {
      engine.host.commit(() => actions[action](index))
      engine.system(Stage).update()
      if (engine.actor(`c${count / 2}`).position.y !== session.node(held).props.position[1])
        throw new Error('The view did not follow the edit.')
    },
  }
}
