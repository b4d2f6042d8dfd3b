import { createRandom } from 'footlight/core'
import { placePivot } from '../editor/view/transform-drag.js'
import { allOf } from '../src/editing/names.js'

export const FILES = {
  '/ways.lua': 'return { nodes = { {0, 0, 0}, {6, 0, 0}, {6, 0, 6} }, adjacency = { {2}, {1, 3}, {2} } }',
  '/paths.lua': 'return { nodes = { {1, 0, 2}, {-4, 0, 0}, {0, 1, 5} }, adjacency = { {2}, {3}, {1} } }',
  '/cart.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4',
}

export const HALL = `<!-- The hall -->
<Actor name="floor" shape="box" size="40 1 40" position="0 -0.5 0" static="true" body="box"/>
<Actor name="table" position="2 0 1" rotation="0 90 0" scale="2">
  <Actor name="cup" shape="cylinder" position="0.5 1 0" body="cylinder"/> <!-- full -->
</Actor>
<Joint type="ball" from="cup"/>
<Light name="torch" position="2 2 0" flicker="true"><Emitter preset="fire"/></Light>
<NavGraph name="ways" src="ways.lua">
  <NavAgent name="guard" patrol="1 3"><Actor shape="capsule"/></NavAgent>
</NavGraph>`

/** Returns a function that makes one edit or drag at random. */
export function editorOf({ session, view, gizmo }, seed) {
  const random = createRandom(seed)
  const pick = (list) => list[Math.floor(random() * list.length)]
  const flag = () => random() < 0.5
  const number = (from, to) => Math.round((from + random() * (to - from)) * 100) / 100
  const point = () => [number(-9, 9), number(0, 4), number(-9, 9)]
  const node = {
    name: () => `n${Math.floor(random() * 1e6)}`,
    position: point,
    rotation: () => [0, number(-3, 3), pick([0, 0, 0.5])],
    scale: () => pick([1, 2, 0.5]),
    visible: flag,
    tags: () => [pick(['a', 'b'])],
  }
  const solid = {
    ...node,
    shape: () => pick(['box', 'sphere', 'cylinder', 'capsule']),
    size: () => [number(0.5, 2), number(0.5, 2), number(0.5, 2)],
    material: () => ({ color: pick(['red', 'blue']), ...(flag() && { opacity: 0.5 }) }),
    model: () => pick(['cart.obj', undefined]),
    static: flag,
    castShadow: flag,
    body: () => pick(['box', 'sphere', 'hull', { shape: 'box', kinematic: true }]),
  }
  const MAKERS = {
    Actor: solid,
    Actors: { ...solid, transforms: () => [point(), point()] },
    Light: {
      ...node,
      type: () => pick(['omni', 'spot', 'ambient', 'sun']),
      intensity: () => number(1, 9),
      range: () => number(2, 9),
      target: point,
      flicker: flag,
      shadow: flag,
    },
    Emitter: { ...node, preset: () => pick(['fire', 'smoke']), rate: () => number(5, 50) },
    Trigger: { ...node, shape: () => pick(['box', 'sphere']), size: () => number(1, 3) },
    NavGraph: { name: node.name, position: point, rotation: node.rotation, src: () => pick(['ways.lua', 'paths.lua']) },
    NavAgent: { name: node.name, position: point, patrol: () => pick([[1, 2], [3], [], [point(), 1]]), body: flag },
    Skybox: { name: node.name, preset: () => pick(['day', 'night']), sun: flag, shadow: flag },
    HeatHaze: { ...node, radius: () => number(1, 2) },
    LensFlare: { name: node.name, position: point },
    NavMesh: { agentRadius: () => number(0.2, 0.5) },
    CinematicCamera: { position: point, target: point },
    Joint: { type: () => pick(['ball', 'fixed', 'rope']), anchor: point },
  }
  const nodes = (...types) =>
    allOf(session.state.tree.nodes).filter(({ type }) => types.length === 0 || types.includes(type))
  const some = () => [pick(nodes()), pick(nodes())].slice(0, pick([1, 1, 2])).flatMap((each) => each?.id ?? [])
  const place = () => ({
    parent: pick([undefined, pick(nodes('Actor', 'Light', 'NavGraph', 'NavAgent', 'NavMesh'))])?.id,
    before: pick(nodes())?.id,
  })
  const way = () => pick(session.state.graphs.get('/ways.lua'))?.id

  function add() {
    const type = pick(['Actor', 'Actor', 'Actor', 'Light', 'NavAgent', ...Object.keys(MAKERS)])
    const wanted = ([key]) => ['shape', 'transforms', 'type', 'name'].includes(key) || random() < 0.4
    const entries = Object.entries<() => unknown>(MAKERS[type]).filter(wanted)
    const props = Object.fromEntries(entries.map(([key, make]) => [key, make()]))
    const bodies = nodes('Actor').filter((each) => each.props.body && each.props.name)
    if (type === 'NavGraph') props.src ??= 'ways.lua'
    if (type === 'Joint') Object.assign(props, { from: pick(bodies)?.props.name, to: pick(bodies)?.props.name })
    session.add({ type, props }, type === 'NavAgent' ? { parent: pick(nodes('NavGraph'))?.id } : place())
  }
  function change() {
    session.setProps(some(), ({ type }) => {
      const key = pick(Object.keys(MAKERS[type]))
      return { [key]: random() < 0.2 ? undefined : MAKERS[type][key]() }
    })
  }
  function drag() {
    session.select(some())
    session.setTools({ tool: pick(['move', 'move', 'rotate', 'scale']), space: pick(['world', 'local']) })
    view.settle()
    const { pivot } = gizmo
    if (!placePivot(view, pivot)) return
    gizmo.begin()
    for (let i = 0; i < 2; i++) {
      pivot.position.fromArray(point())
      pivot.rotateY(number(-1, 1))
      pivot.scale.setScalar(number(0.7, 1.5))
      gizmo.update()
      view.settle()
    }
    if (random() < 0.3) gizmo.cancel()
    else gizmo.end()
  }
  const moves = {
    drag,
    dragAgain: drag,
    add,
    addAgain: add,
    change,
    changeAgain: change,
    changeTwice: () => session.batch('Both', () => [change(), change()]),
    cancel() {
      const gesture = session.begin('Never')
      change()
      gesture.cancel()
    },
    remove: () => session.remove(some()),
    duplicate: () => session.size < 30 && session.duplicate(some()),
    reparent: () => session.reparent(some(), place()),
    cutAndPaste: () => session.paste(session.cut(some()), place()),
    addWay: () => session.nav.addNode('/ways.lua', point(), [way()]),
    moveWay: () => session.nav.moveNodes('/ways.lua', new Map([[way(), point()]])),
    undo: () => session.undo(),
    undoTwice: () => [session.undo(), session.undo()],
    redo: () => session.redo(),
  }
  return () => void pick(Object.values(moves))()
}
