import { Matrix4, Vector3 } from 'three'
import type { LevelNode } from '../../src/level/tree.js'
import type { Spot } from './lens.js'
import { snapTo, tidy, type Triple } from './pose.js'
import type { View } from './view.js'
import type { NewThing } from './viewport-handle.js'

/** They do something for all that is inside them. */
const WRAPPERS = ['Physics', 'Lightmap', 'NavMesh']
/** The farthest that a thing stands off a wall or a ceiling, in metres. */
const STAND_OFF = 0.5

/** The surface at a spot, snapped along it. */
export function pointOn(view: View, spot: Spot): { point: Vector3; normal: Vector3 } {
  const { point, normal } = view.lens.surface(spot)
  const { on, move } = view.session.state.snapping
  if (!on) return { point, normal }
  const sizes = normal.toArray().map(Math.abs)
  const facing = sizes.indexOf(Math.max(...sizes))
  const shift = new Vector3(
    ...point.toArray().map((value, axis) => (axis === facing ? 0 : snapTo(value, move) - value)),
  )
  shift.setComponent(facing, -shift.dot(normal) / normal.getComponent(facing))
  return { point: point.clone().add(shift), normal }
}

/** Where a thing goes, in its parent's space, whose origin is `offset` from the floor that it stands on. */
export function placeAt(view: View, spot: Spot, offset: readonly number[] = [0, 0, 0], parent?: string): Triple {
  view.settle()
  const { point, normal } = pointOn(view, spot)
  if (normal.y > 0.5) point.add(new Vector3().fromArray(offset))
  else point.addScaledVector(normal, Math.min(Math.abs(offset[1]), STAND_OFF))
  const space = (parent !== undefined && view.poseOf(parent)?.matrix) || new Matrix4()
  return point
    .applyMatrix4(space.invert())
    .toArray()
    .map((value) => tidy(value)) as Triple
}

/** Inside what wraps the whole level, or for an agent, inside what it can walk on. */
export function parentFor({ session, live }: View, type: string): string | undefined {
  const grounds =
    type === 'NavAgent' ? ['NavGraph', 'NavMesh'] : ['NavLink', 'NavObstacle'].includes(type) ? ['NavMesh'] : []
  let parent: LevelNode | undefined = live.ofType(...grounds)[0]?.node
  if (parent || WRAPPERS.includes(type)) return parent?.id
  let nodes = session.state.tree.nodes
  while (nodes.length === 1 && WRAPPERS.includes(nodes[0].type)) [parent, nodes] = [nodes[0], nodes[0].children]
  return parent?.id
}

const isPlaceless = ({ type, props = {} }: NewThing): boolean =>
  (type === 'Light' && (props.type === 'sun' || props.type === 'ambient')) ||
  (['Sound', 'LensFlare', 'NavGraph'].includes(type) && props.position === undefined)

/** The first of its kind takes in the whole level, since with nothing inside it does nothing. */
function wrap({ session }: View, thing: NewThing): string | undefined {
  const ids = session.state.tree.nodes.map(({ id }) => id)
  return session.batch(`Add ${thing.type}`, () => {
    const [parent] = session.add(thing)
    if (parent === undefined || ids.length === 0) return parent
    session.reparent(ids, { parent })
    session.select([parent])
    return parent
  })
}

/** Adds a thing on the surface at a spot, selects it, and returns its id. */
export function addAt(view: View, spot: Spot, thing: NewThing): string | undefined {
  if (WRAPPERS.includes(thing.type) && view.live.ofType(thing.type).length === 0) return wrap(view, thing)
  const parent = parentFor(view, thing.type)
  const props = { ...thing.props }
  const { navSelection } = view.session.state
  if (thing.type === 'NavAgent' && parent !== undefined && navSelection && navSelection.nodes.length > 1)
    if (navSelection.graph === view.session.nav.urlOf(parent)) props.patrol ??= [...navSelection.nodes]
  const pose = view.pose({ id: '', type: thing.type, props, children: [] })
  if (pose.movable && !isPlaceless(thing)) {
    const place = new Vector3(...placeAt(view, spot, pose.position.toArray(), parent))
    Object.assign(props, pose.after({ pivot: new Vector3(), move: place.sub(pose.position) }))
  }
  const given = Object.fromEntries(Object.entries(props).filter(([, value]) => value !== undefined))
  return view.session.add({ ...thing, props: given }, { parent })[0]
}
