import { Quaternion, Vector3, type Object3D } from 'three'
import type { Gesture } from '../../src/editing/session.js'
import { snapTo, type Change, type Pose } from './pose.js'
import type { View } from './view.js'

const VERBS = { move: 'Move', rotate: 'Rotate', scale: 'Scale', nav: 'Move' }
/** A drag through the pivot would otherwise flatten or mirror what it scales. */
const LEAST_FACTOR = 0.01

const posesOf = (view: View): Pose[] =>
  view.session
    .outermost()
    .flatMap(({ id }) => view.poseOf(id) ?? [])
    .filter((pose) => pose.movable)

/** Puts the gizmo's object amid the selection, turned as the latest chosen is. Returns whether anything can be moved. */
export function placePivot(view: View, pivot: Object3D): boolean {
  const poses = posesOf(view)
  if (poses.length === 0) return false
  const latest = view.session.state.selection.at(-1)
  pivot.position.setScalar(0)
  for (const pose of poses) pivot.position.addScaledVector(pose.origin, 1 / poses.length)
  pivot.quaternion.copy((poses.find(({ node }) => node.id === latest) ?? poses[0]).frame)
  pivot.scale.setScalar(1)
  return true
}

/** One drag of the gizmo, and one step of the history. The selection follows what is done to `pivot`. */
export class TransformDrag {
  private readonly poses: Map<string, Pose>
  private readonly gesture: Gesture
  private readonly from: Vector3
  private readonly frame: Quaternion

  constructor(
    private readonly view: View,
    private readonly pivot: Object3D,
  ) {
    const poses = posesOf(view)
    const { type, props } = poses[0]?.node ?? { type: '', props: {} }
    const title = poses.length > 1 ? `${poses.length} things` : typeof props.name === 'string' ? props.name : type
    this.poses = new Map(poses.map((pose) => [pose.node.id, pose]))
    this.from = pivot.position.clone()
    this.frame = pivot.quaternion.clone()
    this.gesture = view.session.begin(`${VERBS[view.session.state.tool]} ${title}`)
    view.live.dragging = true
  }

  /** Snaps the pivot and edits the level to match. `free` leaves out the snapping. */
  update(free = false): void {
    const { session } = this.view
    const change = this.change(session.state.snapping.on && !free)
    const ids = [...this.poses.keys()].filter((id) => session.node(id))
    session.setProps(ids, ({ id }) => this.poses.get(id)!.after(change))
  }

  /** A drag that ends where it began leaves nothing to undo. */
  end(): void {
    const { session, live } = this.view
    const same = ({ node }: Pose): boolean =>
      JSON.stringify(session.node(node.id)?.props) === JSON.stringify(node.props)
    if ([...this.poses.values()].every(same)) return this.cancel()
    live.dragging = false
    this.gesture.end()
  }

  cancel(): void {
    this.view.live.dragging = false
    this.gesture.cancel()
  }

  private change(snap: boolean): Change {
    const { pivot, from, frame } = this
    const { tool, space, snapping } = this.view.session.state
    if (tool === 'rotate') {
      const turn = pivot.quaternion.clone().multiply(frame.clone().invert())
      const axis = new Vector3(turn.x, turn.y, turn.z)
      const angle = 2 * Math.atan2(axis.length(), turn.w)
      if (snap && axis.lengthSq() > 0) turn.setFromAxisAngle(axis.normalize(), snapTo(angle, snapping.rotate))
      pivot.quaternion.multiplyQuaternions(turn, frame)
      return { pivot: from, turn }
    }
    if (tool === 'scale') {
      const step = snap ? snapping.scale : 0
      const factors = pivot.scale
        .toArray()
        .map((factor) => Math.max(1 + snapTo(factor - 1, step), step || LEAST_FACTOR))
      return { pivot: from, scale: { factors: new Vector3(...factors), frame } }
    }
    const axes = space === 'local' ? frame : new Quaternion()
    const move = pivot.position.clone().sub(from).applyQuaternion(axes.clone().invert())
    // One thing lands on the grid. Several, or one on its own axes, go by whole steps and so stay as they were aligned.
    const base = this.poses.size === 1 && space === 'world' ? from : new Vector3()
    for (let axis = 0; snap && axis < 3; axis++) {
      const [start, by] = [base.getComponent(axis), move.getComponent(axis)]
      move.setComponent(axis, Math.abs(by) < 1e-9 ? 0 : snapTo(start + by, snapping.move) - start)
    }
    pivot.position.copy(from).add(move.applyQuaternion(axes))
    return { pivot: from, move }
  }
}
