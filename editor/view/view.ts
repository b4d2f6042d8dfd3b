import { Box3, Matrix4, Vector3, type Object3D } from 'three'
import { Assets } from '../../src/assets/assets.js'
import { Overlays } from '../../src/diagnostics/overlays/overlays.js'
import type { EditSession } from '../../src/editing/session.js'
import type { Engine } from '../../src/kernel/engine.js'
import { Signal } from '../../src/kernel/signal.js'
import { descriptionOf } from '../../src/level/descriptions/built-in.js'
import type { LevelNode } from '../../src/level/tree.js'
import type { NavMeshObject } from '../../src/navigation/mesh/navmesh-node.js'
import { Stage } from '../../src/scene/stage.js'
import { encloseMeshes } from './bounds.js'
import { Lens } from './lens.js'
import type { LiveLevel } from './live-level.js'
import { Markers } from './markers.js'
import { Pacing } from './pacing.js'
import { Pose } from './pose.js'
import { watchBakes } from './watch-bakes.js'

const LIVELY = ['Emitter', 'HeatHaze', 'Skybox', 'Clouds', 'ScreenDistort', 'Level']

/** What the tools share while a level is edited. */
export class View {
  readonly engine: Engine
  readonly session: EditSession
  readonly lens: Lens
  readonly pacing: Pacing
  readonly markers = new Markers(this)
  /** Files have been dropped, and copied into the project. */
  readonly copied = new Signal()
  /** Whether the editor's own drawing is hidden. */
  bare = false
  private highlighted: readonly string[] | undefined
  private revision = -1
  private meshedTree: unknown

  constructor(readonly live: LiveLevel) {
    this.engine = live.engine
    this.session = live.session
    this.lens = new Lens(live.engine)
    this.pacing = new Pacing(live.engine)
  }

  /** Draws what changes, until the result is called. */
  start(): () => void {
    const { engine, live, pacing } = this
    const task = engine.tasks.add({
      name: 'editor selection',
      preRender: () => (this.highlight(), this.reviewMeshes()),
    })
    const stops = [
      () => task.stop(),
      watchBakes(this),
      live.changed.add(() => {
        pacing.lively = this.isLively()
        pacing.invalidate()
      }),
      engine.system(Overlays).subscribe(pacing.invalidate),
      engine.system(Assets).progressed.add(() => {
        this.markers.forget()
        pacing.invalidate()
      }),
    ]
    return () => stops.forEach((stop) => stop())
  }

  setBare(bare: boolean): void {
    this.bare = bare
    this.engine.system(Overlays).visible = !bare
    this.pacing.invalidate()
  }

  /** Brings the scene up to the session's latest edit. */
  settle(): void {
    this.engine.host.commit(() => {})
    this.engine.system(Stage).update()
  }

  poseOf(id: string): Pose | undefined {
    const [node, space] = [this.session.node(id), this.live.index.spaceOf(id)]
    if (!node || !space) return undefined
    space.updateWorldMatrix(true, false)
    // An agent with no position starts where its patrol does.
    const [agent] = node.type === 'NavAgent' && !node.props.position ? this.live.index.objectsOf(id) : []
    if (agent)
      return this.pose({ ...node, props: { ...node.props, position: agent.position.toArray() } }, space.matrixWorld)
    // A camera's props are in world space, wherever it is written.
    return this.pose(node, node.type.endsWith('Camera') && !this.live.isOwn(node.type) ? undefined : space.matrixWorld)
  }

  pose(node: LevelNode, space = new Matrix4()): Pose {
    return new Pose(node, descriptionOf(node.type, this.session.components)?.props ?? {}, space.clone())
  }

  /** In world space. `alone` leaves out the nodes inside it. */
  boundsOf(id: string, alone = false): Box3 {
    const { index } = this.live
    const bounds = new Box3()
    const skip = alone ? (object: Object3D): boolean => index.isNode(object) : undefined
    for (const object of index.objectsOf(id))
      if (!alone || index.idOf(object) === id) encloseMeshes(object, bounds, skip)
    return bounds
  }

  /** With no ids, frames the whole level. */
  frame(ids: readonly string[] = []): void {
    const { session, lens } = this
    const bounds = new Box3()
    this.settle()
    for (const id of ids.length > 0 ? ids : session.state.tree.nodes.map((node) => node.id))
      bounds.union(this.boundsOf(id))
    const within = (id: string | undefined): boolean =>
      id !== undefined && (ids.includes(id) || within(session.parentOf(id)?.id))
    // A sun may be written far from all that it lights.
    if (ids.length > 0 || bounds.isEmpty())
      for (const { id, point } of this.markers.list()) if (ids.length === 0 || within(id)) bounds.expandByPoint(point)
    if (bounds.isEmpty() && ids.length === 0) bounds.set(new Vector3(-5, 0, -5), new Vector3(5, 0, 5))
    lens.frame(bounds)
    this.pacing.invalidate()
  }

  private isLively(): boolean {
    for (const { node } of this.live.notable) {
      const { flicker, animation } = node.props
      if (LIVELY.includes(node.type) || this.live.isOwn(node.type) || flicker || animation) return true
    }
    return false
  }

  /** A navmesh looks for changes in its ticks, which do not run here. It is built again only where it can be seen. */
  private reviewMeshes(): void {
    const { engine, live } = this
    const { tree } = this.session.state
    if (tree === this.meshedTree || live.dragging) return
    for (const { node } of live.ofType('NavMesh')) {
      if (!node.props.debug && !engine.system(Overlays).isOn('navigation')) return
      const [mesh] = live.index.objectsOf(node.id) as Partial<NavMeshObject>[]
      engine.loop.defer(() => mesh?.rendered?.())
    }
    this.meshedTree = tree
  }

  private highlight(): void {
    const { index } = this.live
    const { selection } = this.session.state
    if (selection === this.highlighted && index.revision === this.revision) return
    this.highlighted = selection
    this.revision = index.revision
    this.engine.system(Overlays).highlight(selection.flatMap((id) => index.objectsOf(id)))
  }
}
